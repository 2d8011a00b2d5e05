"""Finds the primary among the hosts of a database URL, and leaves the old one after a failover."""

import asyncio
import time
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias
from weakref import WeakSet

import asyncpg

from service.database.presence import announce
from service.database.sessions import Sessions
from service.database.standby import NeverCancelling, notice_hanging_up, wait_for_standby
from service.database.url import DatabaseUrl

HEAD_START_SECONDS = 0.5
ASK_AGAIN_SECONDS = 0.5
LOOK_SECONDS = 0.2

_Attempt: TypeAlias = "asyncio.Task[NeverCancelling]"


class Primary:
    """asyncpg tries hosts in turn under one timeout, so a silent first host would hide the rest."""

    def __init__(self, url: str) -> None:
        self._url = DatabaseUrl(url)
        self.has_heirs = len(self._url.hosts) > 1
        self.changes = 0  # how often it has been found on another host
        self._latest = self._url.hosts[0]
        self._next_asking = 0.0
        self._sessions = Sessions(self._url)
        self._connections: WeakSet[NeverCancelling] = WeakSet()

    async def connect(self) -> NeverCancelling:
        async with asyncio.timeout(self._url.connect_seconds):
            host, connection = await self._first_to_answer()
        if host != self._latest:
            self._latest = host
            self.changes += 1
            # A host that has vanished closes nothing, so its connections would each wait for a timeout.
            for stale in list(self._connections):
                stale.terminate()
        self._connections.add(connection)
        return connection

    async def _first_to_answer(self) -> tuple[str, NeverCancelling]:
        first = asyncio.create_task(self._connect(self._latest))
        attempts = {self._latest: first}
        chosen = None
        try:
            await asyncio.wait([first], timeout=HEAD_START_SECONDS)
            if not _has_connected(first):
                attempts |= self._try(host for host in self._url.hosts if host not in attempts)
            while (chosen := _connected_host(attempts)) is None:
                pending = [attempt for attempt in attempts.values() if not attempt.done()]
                if not pending:
                    raise _most_telling([attempt.exception() for attempt in attempts.values()])
                done, _ = await asyncio.wait(
                    pending, timeout=LOOK_SECONDS, return_when=asyncio.FIRST_COMPLETED
                )
                if not done:
                    attempts |= self._try(self._maybe_promoted(attempts))
            return chosen, attempts[chosen].result()
        finally:
            for host in attempts.keys() - {chosen}:
                attempts[host].add_done_callback(_discard)
                attempts[host].cancel()

    def _try(self, hosts: Iterable[str]) -> dict[str, _Attempt]:
        return {host: asyncio.create_task(self._connect(host)) for host in hosts}

    def _maybe_promoted(self, attempts: Mapping[str, _Attempt]) -> list[str]:
        """Standbys to ask again while a host is silent. One caller asks for all, and the rest follow it."""
        standbys = [host for host, attempt in attempts.items() if _found_standby(attempt)]
        if not standbys or time.monotonic() < self._next_asking:
            return [host for host in standbys if host == self._latest]
        self._next_asking = time.monotonic() + ASK_AGAIN_SECONDS
        return standbys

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


def _connected_host(attempts: Mapping[str, _Attempt]) -> str | None:
    return next((host for host, attempt in attempts.items() if _has_connected(attempt)), None)


def _has_connected(attempt: _Attempt) -> bool:
    return attempt.done() and not attempt.cancelled() and attempt.exception() is None


def _found_standby(attempt: _Attempt) -> bool:
    return attempt.done() and isinstance(attempt.exception(), asyncpg.TargetServerAttributeNotMatched)


def _discard(attempt: _Attempt) -> None:
    if _has_connected(attempt):
        attempt.result().terminate()


def _most_telling(errors: Sequence[BaseException | None]) -> BaseException:
    """A host that refuses the password says more than one that is down."""
    refusals = asyncpg.PostgresError, asyncpg.ClientConfigurationError
    return min(filter(None, errors), key=lambda error: not isinstance(error, refusals))
