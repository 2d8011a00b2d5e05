"""Rates a game of format 2 in which three or more play and some tie.

The update is the mean of the Plackett–Luce updates over every order that the tied players could have had.
In each such order a better rank gains more, so it does in the mean. The same mean gives a draw of two
what `plackett_luce.rate` does. No digit may ever change here either.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import comb, exp, fsum, sqrt

from projections.players.plackett_luce import BETA, KAPPA, TAU, Belief


def rate_shared(before: Sequence[Belief], ranks: Sequence[int]) -> list[Belief]:
    """The beliefs after a game, seat by seat. `fsum` rounds only once, so a seat's number changes no bit."""
    variances = [belief.sigma * belief.sigma + TAU * TAU for belief in before]
    c = sqrt(fsum(variance + BETA**2 for variance in variances))
    strengths = [exp(belief.mu / c) for belief in before]
    chances: list[list[tuple[float, float]]] = [[] for _ in before]
    for weight, field in _fields(ranks):
        total = fsum(strengths[seat] for seat in field)
        for seat in field:
            chances[seat].append((weight, strengths[seat] / total))

    def after(seat: int) -> Belief:
        variance = variances[seat]
        omega = 1 - fsum(weight * chance for weight, chance in chances[seat])
        delta = fsum(weight * chance * (1 - chance) for weight, chance in chances[seat])
        delta *= (sqrt(variance) / c) ** 3
        return Belief(before[seat].mu + omega * variance / c, sqrt(variance * max(1 - delta, KAPPA)))

    return [after(seat) for seat in range(len(before))]


def _fields(ranks: Sequence[int]) -> Iterator[tuple[float, list[int]]]:
    """The seats that may be left to contest a place, with the share of the orders in which they are."""
    for rank in set(ranks):
        tied = [seat for seat, place in enumerate(ranks) if place == rank]
        behind = [seat for seat, place in enumerate(ranks) if place > rank]
        for count in range(1, len(tied) + 1):
            for left in combinations(tied, count):
                yield 1 / comb(len(tied), count), [*left, *behind]
