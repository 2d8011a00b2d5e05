"""Keeps the ledger and the read models close behind the log."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

from events.store import ledger
from events.store.database import Pool
from projections.follow import follow
from service.database import DATABASE_AWAY
from service.log.evictions import keep_evicting

BATCH_SECONDS = 0.2
POLL_SECONDS = 1
PASS_SECONDS = 60
LEAVES_A_PASS = 2000
STUCK = "The read models got no further in %s s. If this goes on with the database up, run `vortejo rebuild`."

log = logging.getLogger(__name__)


class Follower:
    def __init__(self, pool: Pool, origin: str) -> None:
        self.listeners: list[Callable[[], None]] = []  # called whenever the read models have caught up
        self._pool = pool
        self._origin = origin
        self._wake = asyncio.Event()
        self._turn = asyncio.Lock()
        self._begun = 0
        self._finished = 0

    def nudge(self) -> None:
        self._wake.set()

    async def settle(self) -> None:
        """Return once the read models hold all that was committed before the call. Callers share the work."""
        wanted = self._begun + 1
        async with self._turn:
            if self._finished >= wanted:
                return
            self._begun = number = self._begun + 1
            while await self._pass():
                pass
            self._finished = number
        for listener in self.listeners:
            listener()

    async def run(self) -> None:
        async with asyncio.TaskGroup() as beside:
            beside.create_task(keep_evicting(self._pool))
            await self._keep_up()

    async def _keep_up(self) -> None:
        while True:
            self._wake.clear()
            try:
                await self.settle()
            except DATABASE_AWAY as error:
                log.debug("The ledger waits for the database: %r", error)
            except Exception:
                log.exception("The ledger or a read model could not go on")
            await asyncio.sleep(BATCH_SECONDS)
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL_SECONDS - BATCH_SECONDS):
                    await self._wake.wait()

    async def _pass(self) -> bool:
        limit = asyncio.timeout(PASS_SECONDS)
        try:
            async with limit, self._pool.acquire(timeout=5) as connection:
                sequenced = await ledger.sequence(connection, self._origin, LEAVES_A_PASS)
                return await follow(connection) or sequenced == LEAVES_A_PASS
        except TimeoutError:
            if limit.expired():  # Otherwise it would pass for an outage, however often it came back.
                log.warning(STUCK, PASS_SECONDS)
            raise
