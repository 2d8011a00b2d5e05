"""The exact chances that a Vortludo play covers hidden bonuses, given only what is public before it.

Every layout that agrees with the board is counted. The clusters are not quite independent: flames never
lie on a star, so a cluster whose bonus is on its star leaves them one more square.
"""

from collections import Counter
from collections.abc import Collection
from fractions import Fraction
from math import comb
from typing import NamedTuple

from events.game import Bonuses, Square
from games.crossword.vortludo import CLUSTERS, FLAMES, GRID, STARS


class _Taken(NamedTuple):
    """What the clusters' hidden bonuses take up, in some layouts."""

    hits: int = 0  # squares of the play
    laid: int = 0  # squares of the play that could otherwise hold a flame
    empty: int = 0  # empty squares that could otherwise hold a flame, the play's included


def hit_chances(
    covered: Collection[Square], visible: Bonuses, laid: Collection[Square]
) -> dict[int, Fraction]:
    """The chance of each number of hidden bonuses under `laid`, on a board with tiles on `covered`."""
    flames = [square for square, bonus in visible.items() if bonus == "flame"]
    left = FLAMES - len(flames)
    plain = set(GRID.squares).difference(STARS, visible)
    empty = plain.difference(covered)
    odds: dict[int, Fraction] = {}
    for taken, layouts in _cluster_layouts(covered, visible, laid).items():
        under = len(empty.intersection(laid)) - taken.laid
        elsewhere = len(empty) - taken.empty - under
        room = len(plain) - taken.empty + len(flames)  # among which the flames were dealt
        for found in range(left + 1):
            if ways := comb(under, found) * comb(elsewhere, left - found):
                hits = taken.hits + found
                odds[hits] = odds.get(hits, 0) + Fraction(layouts * ways, comb(room, FLAMES))
    whole = sum(odds.values())
    return {hits: part / whole for hits, part in odds.items()}


def _cluster_layouts(
    covered: Collection[Square], visible: Bonuses, laid: Collection[Square]
) -> Counter[_Taken]:
    """The odds of what the clusters' hidden bonuses take up, before anything is known of the flames."""
    found = {square for square, bonus in visible.items() if bonus != "flame"}
    hiding = [set(cluster).difference(covered) for cluster in CLUSTERS if found.isdisjoint(cluster)]
    telling = {*laid, *STARS}
    near = [squares for squares in hiding if not squares.isdisjoint(telling)]
    layouts = Counter(
        [_Taken(empty=len(hiding) - len(near))]
    )  # Each of the others takes one, wherever it is.
    for squares in near:
        before, layouts = layouts, Counter()
        for (hits, under, empty), ways in before.items():
            for square in squares:
                is_laid, is_plain = square in laid, square not in STARS
                layouts[_Taken(hits + is_laid, under + (is_laid and is_plain), empty + is_plain)] += ways
    return layouts
