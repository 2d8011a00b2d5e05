"""Draws the faults of a run from its seed, and groups those that strike together."""

from collections.abc import Sequence
from random import Random

from msgspec import Struct

from benchmarks.faults.faults import Fault

TOGETHER = 0.6  # the chance that a fault joins the one before, if it can


class Blow(Struct, frozen=True):
    fault: Fault
    server: int
    seed: int

    def suits(self, other: "Blow") -> bool:
        """Two faults may overlap if they break different things."""
        if self.fault.on_witness or other.fault.on_witness:
            return True
        return not (self.fault.alone or other.fault.alone) and self._target != other._target

    @property
    def _target(self) -> int | None:
        return None if self.fault.on_postgres else self.server


def plan(kinds: Sequence[Fault], faults: int, seed: int) -> list[list[Blow]]:
    """Rounds of up to three faults, and any on witnesses. Every kind comes once before any comes again."""
    chance = Random(seed)
    drawn = chance.sample(kinds, len(kinds)) + chance.choices(
        kinds, [kind.weight for kind in kinds], k=faults
    )
    rounds: list[list[Blow]] = []
    for number, fault in enumerate(drawn[:faults]):
        own = Random(f"{seed} {number}")
        blow = Blow(fault, own.randrange(2), own.getrandbits(32))
        if rounds and (fault.on_witness or own.random() < TOGETHER) and all(map(blow.suits, rounds[-1])):
            rounds[-1].append(blow)
        else:
            rounds.append([blow])
    return rounds
