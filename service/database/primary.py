"""Finds the primary among the hosts of a database URL, and leaves the old one after a failover."""

import asyncio
from collections.abc import Sequence
from weakref import WeakSet

import asyncpg

from service.database.presence import announce
from service.database.sessions import Sessions
from service.database.standby import NeverCancelling, notice_hanging_up, wait_for_standby
from service.database.url import DatabaseUrl

HEAD_START_SECONDS = 0.5


class Primary:
    """asyncpg tries hosts in turn under one timeout, so a silent first host would hide the rest."""

    def __init__(self, url: str) -> None:
        self._url = DatabaseUrl(url)
        self._latest = self._url.hosts[0]
        self._sessions = Sessions(self._url)
        self._connections: WeakSet[NeverCancelling] = WeakSet()

    async def connect(self) -> NeverCancelling:
        async with asyncio.timeout(self._url.connect_seconds):
            host, connection = await self._first_to_answer()
        if host != self._latest:
            self._latest = host
            # A host that has vanished closes nothing, so its connections would each wait for a timeout.
            for stale in list(self._connections):
                stale.terminate()
        self._connections.add(connection)
        return connection

    async def _first_to_answer(self) -> tuple[str, NeverCancelling]:
        first = asyncio.create_task(self._connect(self._latest))
        attempts = {first: self._latest}
        chosen = None
        try:
            await asyncio.wait([first], timeout=HEAD_START_SECONDS)
            if not _has_connected(first):
                others = [host for host in self._url.hosts if host != attempts[first]]
                attempts |= {asyncio.create_task(self._connect(host)): host for host in others}
            while (chosen := next(filter(_has_connected, attempts), None)) is None:
                pending = [attempt for attempt in attempts if not attempt.done()]
                if not pending:
                    raise _most_telling([attempt.exception() for attempt in attempts])
                await asyncio.wait(pending, return_when=asyncio.FIRST_COMPLETED)
            return attempts[chosen], chosen.result()
        finally:
            for attempt in attempts.keys() - {chosen}:
                attempt.add_done_callback(_discard)
                attempt.cancel()

    async def _connect(self, host: str) -> NeverCancelling:
        connection = await self._sessions.open([host], "read-write" if self._url.must_write else "primary")
        try:
            await announce(connection)
            await notice_hanging_up(connection)
            await wait_for_standby(connection)
        except BaseException:
            connection.terminate()
            raise
        return connection


def _has_connected(attempt: "asyncio.Task[NeverCancelling]") -> bool:
    return attempt.done() and not attempt.cancelled() and attempt.exception() is None


def _discard(attempt: "asyncio.Task[NeverCancelling]") -> None:
    if _has_connected(attempt):
        attempt.result().terminate()


def _most_telling(errors: Sequence[BaseException | None]) -> BaseException:
    """A host that refuses the password says more than one that is down."""
    refusals = asyncpg.PostgresError, asyncpg.ClientConfigurationError
    return min(filter(None, errors), key=lambda error: not isinstance(error, refusals))
