"""Decides a round away from the event loop."""

import asyncio

from msgspec import Struct

from events.event import Event
from events.instant import Instant
from games.tournament.commands import StartRound
from games.tournament.decide import decide
from games.tournament.state import Tournament
from service.worker_pool.pool import WorkerPool

# The solver holds the interpreter's lock: for a few milliseconds at this size, and far longer above it.
LARGEST_IN_THREAD = 64
PAIRING_SECONDS = 60
WORKERS = 2


class DecideRound(Struct, frozen=True):
    tournament: Tournament
    command: StartRound
    now: Instant

    def run(self) -> list[Event]:
        return decide(self.tournament, self.command, self.now)


class RoundDecider:
    def __init__(self) -> None:
        self.workers = WorkerPool(size=WORKERS, seconds=PAIRING_SECONDS, keep_idle=False)  # Rounds are rare.

    async def decide_round(self, tournament: Tournament, command: StartRound, now: Instant) -> list[Event]:
        task = DecideRound(tournament, command, now)
        if len(tournament.active) <= LARGEST_IN_THREAD:
            return await asyncio.to_thread(task.run)
        return await self.workers.run(task)

    async def close(self) -> None:
        await self.workers.close()
