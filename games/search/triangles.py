"""Every play on a board of triangles: one tile in one gap, scored by the run that it completes."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np
from msgspec import Struct

from dictionaries.graph import WordGraph
from dictionaries.tiles import TileKind
from events.game import Bonuses, LaidTile, Square
from games.grid import Line
from games.search.kernel import Integers
from games.search.position import Position
from games.state import Laid


class Gap(Struct, frozen=True, gc=False):
    """An empty triangle: the way it points, and the letters that run up to it on each side."""

    faces: str
    before: str
    after: str

    def words(self, kind: TileKind, words: WordGraph) -> tuple[str, ...]:
        """What a tile would score here. One that does not fit scores nothing."""
        fits = kind.faces in ("either", self.faces)
        return words_in(self.before + kind.letter.lower() + self.after, words) if fits else ()


class TrianglePlays:
    def __init__(self, position: Position, words: WordGraph) -> None:
        self._words = words
        board = position.board
        self.row = position.rules.line(position.options, "across")
        self.gaps = {s: gap_at(position, board, s) for s in position.rules.grid.squares if s not in board}
        held = [position.kinds[tile] for tile in dict.fromkeys(position.rack)]
        self.placings = [
            (square, kind)
            for square, gap in self.gaps.items()
            for kind in held
            if kind.faces in ("either", gap.faces)
        ]

    def __len__(self) -> int:
        return len(self.placings)

    def scores(self, bonuses: Bonuses) -> Integers:
        return np.array([sum(map(len, self.words(play))) for play in range(len(self))], np.int64)

    def lengths(self) -> Integers:
        return np.array([max(map(len, self.words(play)), default=0) for play in range(len(self))], np.int64)

    def tiles(self, play: int) -> tuple[LaidTile, ...]:
        square, kind = self.placings[play]
        return (LaidTile(square, kind.letter),)

    def words(self, play: int) -> list[str]:
        square, kind = self.placings[play]
        return list(self.gaps[square].words(kind, self._words))


def gap_at(position: Position, board: Laid, square: Square) -> Gap:
    row = position.rules.line(position.options, "across")
    before, after = _letters(board, square, row.before), _letters(board, square, row.after)
    return Gap(position.rules.profile.board.faces[square], before[::-1], after)


def gaps_beside(gaps: Mapping[Square, Gap], row: Line, square: Square, letter: str) -> dict[Square, Gap]:
    """The gaps at the ends of the run that a letter would be part of, as they would be once it is laid."""
    run, ends = gaps[square].before + letter + gaps[square].after, {}
    if left := _next_gap(gaps, square, row.before):
        ends[left] = Gap(gaps[left].faces, gaps[left].before, run)
    if right := _next_gap(gaps, square, row.after):
        ends[right] = Gap(gaps[right].faces, run, gaps[right].after)
    return ends


@lru_cache(maxsize=1 << 16)
def words_in(run: str, words: WordGraph) -> tuple[str, ...]:
    """The words that a run scores, itself first. A run that is no word scores none."""
    if run not in words:
        return ()
    parts = (run[start:end] for start in range(len(run)) for end in range(len(run), start + 1, -1))
    return tuple(part for part in parts if part in words)


def _next_gap(gaps: Mapping[Square, Gap], square: Square, way: Mapping[Square, Square]) -> Square | None:
    following = way.get(square)
    while following and following not in gaps:
        following = way.get(following)
    return following


def _letters(board: Laid, square: Square, neighbours: Mapping[Square, Square]) -> str:
    letters = ""
    while (following := neighbours.get(square)) and following in board:
        square = following
        letters += board[square].letter.lower()
    return letters
