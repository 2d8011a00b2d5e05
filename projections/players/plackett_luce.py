"""The Plackett–Luce update of Weng and Lin (2011), algorithm 4, for players who each play alone.

Audits work published ratings out again, so no digit may ever change. That is why the formula stands here,
and not in a library. Even the order of its operations is fixed: it is that of openskill 6.2.0.
"""

from collections.abc import Iterable, Sequence
from functools import reduce
from math import exp, sqrt
from operator import add
from typing import NamedTuple

MU = 25.0
SIGMA = 25 / 3
BETA = 25 / 6  # the spread of one performance about a player's skill
TAU = 25 / 300  # the doubt that is added before each game
KAPPA = 0.0001  # the least share of its variance that a game leaves a belief


class Belief(NamedTuple):
    mu: float
    sigma: float


def rate(before: Sequence[Belief], ranks: Sequence[int]) -> list[Belief]:
    """The beliefs after a game, seat by seat. The lowest rank wins, and equal ranks tie."""
    seats = sorted(range(len(before)), key=lambda seat: ranks[seat])
    sigmas = [sqrt(belief.sigma * belief.sigma + TAU * TAU) for belief in before]
    c = sqrt(_total(sigmas[seat] ** 2 + BETA**2 for seat in seats))
    strengths = [exp(belief.mu / c) for belief in before]
    field_at = {rank: _total(strengths[seat] for seat in seats if ranks[seat] >= rank) for rank in ranks}

    def after(seat: int) -> Belief:
        omega = delta = 0.0
        for other in seats:
            if ranks[other] <= ranks[seat]:
                chance, tied = strengths[seat] / field_at[ranks[other]], ranks.count(ranks[other])
                omega += ((other == seat) - chance) / tied
                delta += chance * (1 - chance) / tied
        variance = sigmas[seat] ** 2
        omega *= variance / c
        delta *= variance / c**2
        delta *= sqrt(variance) / c
        return Belief(before[seat].mu + omega, sigmas[seat] * sqrt(max(1 - delta, KAPPA)))

    return [after(seat) for seat in range(len(before))]


def _total(terms: Iterable[float]) -> float:
    """From left to right. `sum` rounds otherwise from Python 3.12 on."""
    return reduce(add, terms)
