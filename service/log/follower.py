"""Keeps the ledger and the read models close behind the log."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from events.store import ledger
from events.store.database import Pool
from projections.follow import follow_ledger, work_off
from service.database import DATABASE_AWAY
from service.log.evictions import keep_evicting

BATCH_SECONDS = 0.2
POLL_SECONDS = 1
PASS_SECONDS = 60
LEAST_REST_SECONDS = 0.01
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
        """Return once the read models hold all that was committed before the call. Callers share the work.

        Nobody waits here for what a model has put off.
        """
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
            beside.create_task(self._keep_working_off())
            await self._keep_up()

    async def _keep_up(self) -> None:
        while True:
            self._wake.clear()
            with _surviving_failure():
                await self.settle()
            await asyncio.sleep(BATCH_SECONDS)
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL_SECONDS - BATCH_SECONDS):
                    await self._wake.wait()

    async def _keep_working_off(self) -> None:
        """It rests for as long as each piece took, which leaves play at least half of the time."""
        more, took = False, 0.0
        while True:
            await asyncio.sleep(min(max(took, LEAST_REST_SECONDS), POLL_SECONDS) if more else POLL_SECONDS)
            more, began = False, time.monotonic()
            with _surviving_failure():
                async with asyncio.timeout(PASS_SECONDS), self._pool.acquire(timeout=5) as connection:
                    more = await work_off(connection)
            took = time.monotonic() - began

    async def _pass(self) -> bool:
        limit = asyncio.timeout(PASS_SECONDS)
        try:
            async with limit, self._pool.acquire(timeout=5) as connection:
                sequenced = await ledger.sequence(connection, self._origin, LEAVES_A_PASS)
                return await follow_ledger(connection) or sequenced == LEAVES_A_PASS
        except TimeoutError:
            if limit.expired():  # Otherwise it would pass for an outage, however often it came back.
                log.warning(STUCK, PASS_SECONDS)
            raise


@contextmanager
def _surviving_failure() -> Iterator[None]:
    try:
        yield
    except DATABASE_AWAY as error:
        log.debug("The ledger waits for the database: %r", error)
    except Exception:
        log.exception("The ledger or a read model could not go on")
