"""What each kind of tile would score on each empty triangle, and how laying a letter changes that."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Self

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from dictionaries.graph import WordGraph
from dictionaries.tiles import TileKind, TileSet
from events.game import Square
from games.grid import Line
from games.search.kernel import Reals
from games.search.triangles import Gap, TrianglePlays, gaps_beside
from projections.bots.knowledge import Knowledge


class Openings(Struct, frozen=True):
    scorer: "_Scorer"
    row: Line
    squares: tuple[Square, ...]  # those that were empty at the start of the turn
    gaps: Mapping[Square, Gap]
    points: Reals  # a row for each of `squares`, and a column for each kind in the tile set

    @classmethod
    def of(cls, known: Knowledge, plays: TrianglePlays) -> Self:
        scorer = _scorer(tuple(known.position.kinds.values()), known.dictionary.words)
        points = np.array([scorer.points(gap) for gap in plays.gaps.values()])
        return cls(scorer, plays.row, tuple(plays.gaps), plays.gaps, points)

    def best(self) -> Reals:
        """The most that each kind can score."""
        best: Reals = self.points.max(axis=0)
        return best

    def best_square(self, column: int) -> Square:
        return self.squares[self.points[:, column].argmax()]

    def after(self, square: Square, kind: TileKind) -> Self:
        ends = gaps_beside(self.gaps, self.row, square, kind.letter.lower())
        gaps, points = {**self.gaps, **ends}, self.points.copy()
        del gaps[square]
        points[self.squares.index(square)] = 0
        for end, gap in ends.items():
            points[self.squares.index(end)] = self.scorer.points(gap)
        return replace(self, gaps=gaps, points=points)


class _Scorer:
    """Remembers what each kind scores in a gap, since the same gaps come up turn after turn."""

    def __init__(self, tiles: TileSet, words: WordGraph) -> None:
        self._tiles, self._words = tiles, words
        self.points = lru_cache(maxsize=1 << 13)(self._points)

    def _points(self, gap: Gap) -> Reals:
        return np.array([sum(map(len, gap.words(kind, self._words))) for kind in self._tiles], float)


_scorer = lru_cache(maxsize=4)(_Scorer)
