"""Fixes a threshold on one sample of honest games, and tries it on fresh honest games and on a cheat's."""

from collections.abc import Callable, Iterable, Sequence
from math import ceil
from random import Random
from typing import TypeAlias

from msgspec import Struct

from projections.fair_play.tally import Tally, total

Measure: TypeAlias = Callable[[Tally], float]
Games: TypeAlias = Sequence[Tally]

MEANT_TO_PASS = 0.003  # of honest players: well under 1%, since a threshold from a sample is inexact
POWER = 0.9  # the share of cheats who must pass, for them to count as set apart
SIZES = (1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30, 50)
DRAWN_PLAYERS = 10_000


class Passed(Struct, frozen=True):
    """Of players who have no game in common."""

    count: int
    of: int


class Outcome(Struct, frozen=True):
    games: int
    threshold: float
    power: float
    honest: list[Passed]  # for each level of the fresh sample


class Threshold:
    """What a player's figure must exceed, for each number of games. It knows only the calibration sample."""

    def __init__(self, measure: Measure, levels: Sequence[Games]) -> None:
        self.measure = measure
        self._levels = levels
        self._fixed: dict[int, float] = {}

    def at(self, size: int) -> float:
        if size not in self._fixed:
            found = sorted(self.measure(player) for games in self._levels for player in drawn(games, size))
            self._fixed[size] = found[ceil(len(found) * (1 - MEANT_TO_PASS)) - 1]
        return self._fixed[size]

    def passed(self, players: Iterable[Tally], size: int) -> Passed:
        passes = [self.measure(player) > self.at(size) for player in players]
        return Passed(sum(passes), len(passes))


def set_apart(threshold: Threshold, cheat: Games, fresh: Sequence[Games]) -> Outcome:
    """At the fewest games that give `POWER`, or failing that at the most that are tried."""
    for size in SIZES:
        power = threshold.passed(drawn(cheat, size), size).count / DRAWN_PLAYERS
        if power >= POWER:
            break
    return Outcome(
        size, threshold.at(size), power, [threshold.passed(dealt(games, size), size) for games in fresh]
    )


def drawn(games: Games, size: int) -> list[Tally]:
    """Many players, each with games drawn at random from the sample."""
    chance = Random(size)
    return [total(chance.choices(games, k=size)) for _ in range(DRAWN_PLAYERS)]


def dealt(games: Games, size: int) -> list[Tally]:
    """As many players as the sample has games for. Dealt in turn, a game's seats go to different players."""
    players = len(games) // size
    return [total(games[player::players][:size]) for player in range(players)]
