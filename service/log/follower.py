"""Keeps the ledger and the read models close behind the log, or has the follower's process do so."""

import asyncio
import logging
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from socket import socket

from events.store import ledger
from events.store.database import Connection, Pool
from projections.follow import read_models, work_off
from service.database import DATABASE_AWAY, connect
from service.log.evictions import keep_evicting
from service.log.follower_line import FollowerLine
from service.log.lanes import PASS_SECONDS, Lanes
from service.log.shared_runs import SharedRuns

BATCH_SECONDS = 0.2
POLL_SECONDS = 1
LEAST_REST_SECONDS = 0.01
STOP_SECONDS = 0.5
LEAVES_A_PASS = 2000
LEDGER_SECONDS = 10  # for a pass, which may have to wait until a silent server is evicted
STUCK = "The ledger got no further in %s s. If the database answers, look for a lock on `ledger` or `outbox`."

log = logging.getLogger(__name__)


class Follower:
    def __init__(self, pool: Pool, url: str, origin: str, line: socket | None = None) -> None:
        """`line` leads to the follower's process, if the server has one."""
        self.listeners: list[Callable[[], None]] = []  # called whenever some read models have caught up
        self._pool = pool
        self._url = url
        self._origin = origin
        self._wake = asyncio.Event()
        self._ledger = SharedRuns(self._empty_outbox)
        self._ledger_connection: Connection | None = None  # Readers of a locked model may fill the pool.
        self._lanes = Lanes(pool, self._tell_listeners)
        self._line = FollowerLine(line, self._tell_listeners) if line else None

    @property
    def is_apart(self) -> bool:
        """Whether the follower's process is doing the work at present."""
        return self._line is not None and self._line.is_answering

    def nudge(self) -> None:
        self._wake.set()

    async def settle(self, *models: str) -> None:
        """Return once the named read models, or else all, hold all that was committed before the call.

        Callers share the work. Nobody waits here for a rebuild, or for what a model has put off.
        """
        await self._settle(models or [model.name for model in read_models()])

    async def settle_ledger(self) -> None:
        """Return once the ledger holds all that was committed before the call."""
        await self._settle(())

    async def settle_for_worker(self, models: Collection[str]) -> None:
        """A worker asks for the ledger alone when it has stored something, which the models then need too."""
        if not models:
            self.nudge()
        await self._settle(models)

    async def run(self) -> None:
        try:
            async with asyncio.TaskGroup() as beside:
                if self._line:
                    beside.create_task(self._line.run())
                beside.create_task(keep_evicting(self._pool))
                beside.create_task(self._keep_working_off())
                await self._keep_up()
        finally:
            await self.stop()

    async def stop(self) -> None:
        """End the work that is under way."""
        if runs := self._ledger.cancel() | self._lanes.cancel():
            await asyncio.wait(runs, timeout=STOP_SECONDS)
        if self._ledger_connection:
            self._ledger_connection.terminate()

    async def _settle(self, models: Collection[str]) -> None:
        if not await self._is_done_apart(models):
            await self._ledger.join()
            await self._lanes.catch_up(models)

    async def _is_done_apart(self, models: Collection[str]) -> bool:
        return self._line is not None and await self._line.ask(models)

    async def _keep_up(self) -> None:
        while True:
            self._wake.clear()
            if not await self._is_done_apart(()):
                with _surviving_failure("The ledger"):
                    await self._ledger.join()
                self._lanes.set_going()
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
            if not self.is_apart:
                with _surviving_failure("The work that a read model has put off"):
                    async with asyncio.timeout(PASS_SECONDS), self._pool.acquire(timeout=5) as connection:
                        more = await work_off(connection)
            took = time.monotonic() - began

    async def _empty_outbox(self) -> None:
        while await self._ledger_pass() == LEAVES_A_PASS:
            pass

    async def _ledger_pass(self) -> int:
        """Says how many appends it took. After any failure, the next pass has a new connection."""
        if self._ledger_connection is None or self._ledger_connection.is_closed():
            self._ledger_connection = await connect(self._url)
        connection, limit = self._ledger_connection, asyncio.timeout(LEDGER_SECONDS)
        try:
            async with limit:
                return await ledger.sequence(connection, self._origin, LEAVES_A_PASS)
        except BaseException:
            connection.terminate()
            if limit.expired():  # Otherwise it would pass for an outage, however often it came back.
                log.warning(STUCK, LEDGER_SECONDS)
            raise

    def _tell_listeners(self) -> None:
        for listener in self.listeners:
            listener()


@contextmanager
def _surviving_failure(work: str) -> Iterator[None]:
    try:
        yield
    except DATABASE_AWAY as error:
        log.debug("%s waits for the database: %r", work, error)
    except Exception:
        log.exception("%s could not go on", work)
