"""The strongest bot's move on triangles: its score, less what it leaves to the next player."""

from functools import lru_cache
from math import comb

import numpy as np
from msgspec.structs import replace
from numpy.random import Generator

from dictionaries.graph import WordGraph
from events.game import Square
from games.grid import Line
from games.racks import without
from games.search.kernel import Reals
from games.search.triangles import Gap, TrianglePlays, words_in
from projections.bots.knowledge import Knowledge
from projections.bots.manners import best_first

FOLLOW_UP_WEIGHT = 0.5  # The opening that it makes for its other tile may be gone by its next turn.


def plan_triangles(known: Knowledge, plays: TrianglePlays, chance: Generator) -> int | None:
    outlook, rack = _Outlook(known, plays), known.position.rack
    index = {tile: column for column, tile in enumerate(known.position.kinds)}
    openings = np.array([outlook.after(square, kind.letter.lower()) for square, kind in plays.placings])
    theirs = np.sort(openings[:, [index[tile] for tile in known.unseen]]) @ _chances_of_being_best(known)
    kept = {tile: [index[other] for other in without(rack, [tile])] for tile in rack}
    mine = [max(openings[play, kept[kind.id]], default=0) for play, (_, kind) in enumerate(plays.placings)]
    rivals = sum(not seat.out for seat in known.view.seats) - 1
    merits = plays.scores({}) + (FOLLOW_UP_WEIGHT * np.array(mine) - theirs) / rivals
    return next(best_first(plays, merits + chance.random(len(plays)) / 1000, known.dictionary), None)


class _Outlook:
    """The best score that each kind of tile would have, after a letter is laid."""

    def __init__(self, known: Knowledge, plays: TrianglePlays) -> None:
        position = known.position
        self._gaps, self._words = plays.gaps, known.dictionary.words
        self._row = position.rules.line(position.options, "across")
        self._kinds = tuple((kind.letter.lower(), kind.faces) for kind in position.kinds.values())
        self._rows = {square: row for row, square in enumerate(self._gaps)}
        self._now = np.array([self._points(gap) for gap in self._gaps.values()])

    def after(self, square: Square, letter: str) -> Reals:
        gap, points = self._gaps[square], self._now.copy()
        run = gap.before + letter + gap.after
        points[self._rows[square]] = 0
        if left := self._next_gap(square, self._row.reversed()):
            points[self._rows[left]] = self._points(replace(self._gaps[left], after=run))
        if right := self._next_gap(square, self._row):
            points[self._rows[right]] = self._points(replace(self._gaps[right], before=run))
        best: Reals = points.max(axis=0)
        return best

    def _next_gap(self, square: Square, way: Line) -> Square | None:
        return next((other for other in way.walk(square) if other != square and other in self._gaps), None)

    def _points(self, gap: Gap) -> Reals:
        return _points(gap, self._kinds, self._words)


@lru_cache(maxsize=1 << 14)
def _points(gap: Gap, kinds: tuple[tuple[str, str | None], ...], words: WordGraph) -> Reals:
    scored = [
        words_in(gap.before + letter + gap.after, words) if faces in ("either", gap.faces) else ()
        for letter, faces in kinds
    ]
    return np.array([sum(map(len, found)) for found in scored], float)


def _chances_of_being_best(known: Knowledge) -> Reals:
    """With the unseen tiles ranked from the worst, each one's chance to be the next player's best."""
    seats, mover, unseen = known.view.seats, known.view.to_move or 0, len(known.unseen)
    held = next((seat.tiles for seat in seats[mover + 1 :] + seats[:mover] if seat.tiles), 0)
    if not held:
        return np.zeros(unseen)
    return np.array([comb(worse, held - 1) / comb(unseen, held) for worse in range(unseen)])
