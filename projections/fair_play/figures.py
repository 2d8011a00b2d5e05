"""Turns tallies into shares and intervals."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist
from typing import Annotated

from msgspec import Meta, Struct

from projections.fair_play.tally import Tally, total

Z = NormalDist().inv_cdf(0.975)  # Every interval is of 95%.
FEWEST_GROUPS = 5  # Fewer say too little of how much they differ.
DIGITS = 4


class Share(Struct, frozen=True):
    count: int
    of: int
    share: float
    low: Annotated[float, Meta(description="Of the 95% interval")]
    high: float
    clustered: Annotated[bool, Meta(description="If false, the interval takes all turns as independent")]


class Luck(Struct, frozen=True):
    hits: int
    expected: Annotated[float, Meta(description="What chance gives to the same plays")]
    low: Annotated[float, Meta(description="Chance gives from `low` to `high` in about 95% of cases")]
    high: float
    deviation: Annotated[float, Meta(description="Of `hits` from `expected`, in standard deviations")]


class Figures(Struct, frozen=True):
    """A measure is null if nothing was counted for it."""

    games: int
    best_play: Share | None
    rare_words: Share | None
    hidden_bonuses: Luck | None


def figures(groups: Sequence[Tally], games: int) -> Figures:
    """Turns within a group may be alike. A group is one game of a player, or one player among many."""
    return Figures(
        games,
        share([(group.best, group.turns) for group in groups]),
        share([(group.rare, group.words) for group in groups]),
        luck(total(groups)),
    )


def share(groups: Sequence[tuple[int, int]]) -> Share | None:
    """Each group gives a count, and what it is out of."""
    groups = [(count, of) for count, of in groups if of]
    if not groups:
        return None
    count, of = map(sum, zip(*groups, strict=True))
    part, clustered = count / of, len(groups) >= FEWEST_GROUPS
    low, high = wilson(part, _worth(groups, part, of) if clustered else of)
    return Share(count, of, round(part, DIGITS), round(low, DIGITS), round(high, DIGITS), clustered)


def wilson(part: float, size: float) -> tuple[float, float]:
    """Wilson's score interval, for a share of independent trials."""
    pull = Z * Z / size
    middle, reach = part + pull / 2, sqrt(pull * (part * (1 - part) + pull / 4))
    return max(0.0, (middle - reach) / (1 + pull)), min(1.0, (middle + reach) / (1 + pull))


def luck(tally: Tally) -> Luck | None:
    """Each play's chances allow for all that came before, so the variances add up though turns are linked."""
    if not tally.variance:
        return None
    reach = Z * sqrt(tally.variance)
    chance = tally.expected, max(0.0, tally.expected - reach), tally.expected + reach, deviation(tally)
    return Luck(tally.hits, *(round(figure, 2) for figure in chance))


def best_share(tally: Tally) -> float:
    return tally.best / tally.turns if tally.turns else 0.0


def rare_share(tally: Tally) -> float:
    return tally.rare / tally.words if tally.words else 0.0


def deviation(tally: Tally) -> float:
    return (tally.hits - tally.expected) / sqrt(tally.variance) if tally.variance else 0.0


def _worth(groups: Sequence[tuple[int, int]], part: float, turns: int) -> float:
    """How many independent turns would tell as much as these: Korn and Graubard's effective sample size."""
    freedom = len(groups) - 1
    scatter = sum((count - part * of) ** 2 for count, of in groups) * len(groups) / freedom / turns**2
    return min(turns, part * (1 - part) / scatter * (Z / _student(freedom)) ** 2) if scatter else turns


def _student(freedom: int) -> float:
    """What Student's t has in place of `Z`. From 4 degrees of freedom, this series is right within 2%."""
    return Z + (Z**3 + Z) / (4 * freedom) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * freedom**2)
