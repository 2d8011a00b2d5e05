"""All that a run has started, and how it waits for that to recover."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from benchmarks.faults.client import Client
from benchmarks.faults.evidence import Evidence
from benchmarks.faults.servers import Server
from benchmarks.faults.stage import Stage

RECOVERY_SECONDS = 60
POLL_SECONDS = 0.05


class Rig(Stage, frozen=True, kw_only=True):
    client: Client
    evidence: Evidence

    @asynccontextmanager
    async def in_time(self, what: str, seconds: float = RECOVERY_SECONDS) -> AsyncIterator[None]:
        """Ends a block that takes too long, and notes the stall."""
        try:
            async with asyncio.timeout(seconds):
                yield
        except TimeoutError:
            self.evidence.stalls.append(f"{what}: not within {seconds} s")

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
