"""All that a run has started, and how it waits for that to recover."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager

from benchmarks.faults.client import Client
from benchmarks.faults.evidence import Evidence, Span
from benchmarks.faults.servers import Server
from benchmarks.faults.stage import Stage
from benchmarks.faults.witnesses import Witness
from events.instant import later
from events.store import ledger
from events.store.database import Connection
from events.store.streams import due
from projections.stream_kinds import GAME
from service.clock import system_clock
from service.log.outages import SHORTEST_OUTAGE_SECONDS

RECOVERY_SECONDS = 60
POLL_SECONDS = 0.05


class Rig(Stage, frozen=True, kw_only=True):
    client: Client
    evidence: Evidence
    witnesses: Sequence[Witness]

    @asynccontextmanager
    async def in_time(self, what: str, seconds: float = RECOVERY_SECONDS) -> AsyncIterator[None]:
        """Ends a block that takes too long, and notes the stall."""
        try:
            async with asyncio.timeout(seconds):
                yield
        except TimeoutError:
            self.evidence.stalls.append(f"{what}: not within {seconds} s")

    @contextmanager
    def outage(self) -> Iterator[None]:
        """For a block in all of which no server can store anything. If it is long enough, it is judged."""
        since = time.time()
        yield
        if (until := time.time()) - since > SHORTEST_OUTAGE_SECONDS:
            self.evidence.outages.append(Span(since, until))

    async def games_are_at_stake(self) -> None:
        """Returns once two games have a deadline that an outage from now on would run past."""
        async with self.postgres.connected() as connection:
            while True:
                now = system_clock()
                soon = await due(connection, GAME.name, later(now, SHORTEST_OUTAGE_SECONDS))
                if len({*soon} - {*await due(connection, GAME.name, later(now, 0.5))}) >= 2:
                    return
                await asyncio.sleep(POLL_SECONDS)

    async def play_goes_on(self, *only: Server) -> None:
        """Returns once each server, or each of these, has given another receipt."""
        before = [(server, server.receipts) for server in only or self.servers]
        while any(server.receipts == receipts for server, receipts in before):  # noqa: ASYNC110
            await asyncio.sleep(POLL_SECONDS)

    async def read_models_catch_up(self) -> None:
        """Returns once the servers have brought every read model up to the appends made so far."""
        async with self.postgres.connected() as connection:
            appends = await connection.fetchval(
                "SELECT (SELECT count(*) FROM ledger) + (SELECT count(*) FROM outbox)"
            )
            while await connection.fetchval("SELECT min(position) FROM read_models") < appends:  # noqa: ASYNC110
                await asyncio.sleep(POLL_SECONDS)

    async def witnesses_catch_up(self) -> None:
        async with self.postgres.connected() as connection:
            while min((await self.cosigned(connection)).values()) < await ledger.size(connection):  # noqa: ASYNC110
                await asyncio.sleep(POLL_SECONDS)

    async def cosigned(self, db: Connection) -> dict[Witness, int]:
        """The most leaves for which the servers keep each witness's cosignature."""
        most = (
            "SELECT coalesce(max(size), 0) FROM cosignatures JOIN witnesses ON number = witness AND key = $1"
        )
        return {witness: await db.fetchval(most, str(witness.key)) for witness in self.witnesses}
