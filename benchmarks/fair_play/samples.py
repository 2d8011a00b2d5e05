"""Plays seeded games among bots, and keeps their tallies so that no game is played twice."""

from collections import defaultdict
from itertools import product
from pathlib import Path
from typing import TypeAlias

import msgspec

from benchmarks.fair_play.cheats import CHEATS
from benchmarks.strength import bot_game
from dictionaries.shipped import shipped
from games.rulesets import RULESETS
from projections.fair_play.counting import count_game
from projections.fair_play.tally import Tally

HONEST_LEVELS = (2, 3, 4)
# The first seed of each sample. No two share a deal.
CALIBRATION, CHECK, PLANTED, REFERENCE = 10_000_000, 20_000_000, 30_000_000, 40_000_000

Sample: TypeAlias = dict[int, list[Tally]]
"""For each level, a tally for each game that it played."""


class Pairing(msgspec.Struct, frozen=True):
    ruleset: str
    seed: int
    levels: tuple[int, int]
    cheat: str | None = None
    cheat_seat: int = 0


class Samples:
    def __init__(self, kept: Path | None) -> None:
        self._kept = kept
        lines = kept.read_bytes() if kept and kept.exists() else b""
        self._played = dict(msgspec.json.Decoder(tuple[Pairing, list[Tally]]).decode_lines(lines))

    def honest(self, ruleset: str, first_seed: int, games: int) -> Sample:
        """Each pair of levels plays in turn, and both seats count."""
        pairs = list(product(HONEST_LEVELS, HONEST_LEVELS))
        sample: Sample = defaultdict(list)
        for game in range(games):
            levels = pairs[game % len(pairs)]
            for level, tally in zip(
                levels, self._tallies(Pairing(ruleset, first_seed + game, levels)), strict=True
            ):
                sample[level].append(tally)
        return sample

    def against_honest(
        self, ruleset: str, first_seed: int, games: int, level: int, cheat: str | None = None
    ) -> list[Tally]:
        """One player's games against each honest level in turn, from each seat in turn."""
        tallies = []
        for game in range(games):
            seat, other = game % 2, HONEST_LEVELS[game % len(HONEST_LEVELS)]
            levels = (other, level) if seat else (level, other)
            tallies.append(self._tallies(Pairing(ruleset, first_seed + game, levels, cheat, seat))[seat])
        return tallies

    def _tallies(self, pairing: Pairing) -> list[Tally]:
        if pairing not in self._played:
            self._played[pairing] = _play(pairing)
            if self._kept:
                with self._kept.open("ab") as file:
                    file.write(msgspec.json.encode((pairing, self._played[pairing])) + b"\n")
        return self._played[pairing]


def _play(pairing: Pairing) -> list[Tally]:
    dictionary = shipped(RULESETS[pairing.ruleset].profile.dictionary)
    cheats = {pairing.cheat_seat: CHEATS[pairing.cheat]} if pairing.cheat else {}
    decisions = bot_game(pairing.ruleset, dictionary, pairing.levels, pairing.seed, cheats=cheats)
    return count_game([event for _, decided in decisions for event in decided], dictionary)
