"""Finds the primary among the hosts of a database URL, and leaves the old one after a failover."""

import asyncio
from collections.abc import Sequence
from itertools import cycle
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit
from weakref import WeakSet

import asyncpg
from asyncpg.connect_utils import SessionAttribute

from service.database.standby import NeverCancelling, notice_hanging_up, wait_for_standby

CONNECT_SECONDS = 5
HEAD_START_SECONDS = 0.5
CONNECTING: dict[str, Any] = {
    "connection_class": NeverCancelling,
    "server_settings": {"application_name": "vortejo"},
}


class Primary:
    """asyncpg tries hosts in turn under one timeout, so a silent first host would hide the rest."""

    def __init__(self, url: str) -> None:
        self._hosts = each_host(url)
        self._latest = self._hosts[0]
        self._connections: WeakSet[NeverCancelling] = WeakSet()

    async def connect(self) -> NeverCancelling:
        async with asyncio.timeout(CONNECT_SECONDS):
            host, connection = await self._first_to_answer()
        if host != self._latest:
            self._latest = host
            # A host that has vanished closes nothing, so its connections would each wait for a timeout.
            for stale in list(self._connections):
                stale.terminate()
        self._connections.add(connection)
        return connection

    async def _first_to_answer(self) -> tuple[str, NeverCancelling]:
        first = asyncio.create_task(_connect(self._latest))
        attempts = {first: self._latest}
        chosen = None
        try:
            await asyncio.wait([first], timeout=HEAD_START_SECONDS)
            if not _has_connected(first):
                others = [host for host in self._hosts if host != attempts[first]]
                attempts |= {asyncio.create_task(_connect(host)): host for host in others}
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


def each_host(url: str) -> list[str]:
    """One URL for each host, whether they are listed before the path or as `host=` and `port=`."""
    parts = urlsplit(url)
    account, at, hosts = parts.netloc.rpartition("@")
    if "," in hosts:
        return [url.replace(parts.netloc, account + at + host, 1) for host in hosts.split(",")]
    query = dict(parse_qsl(parts.query))
    if hosts or "," not in query.get("host", ""):
        return [url]
    places = zip(query.pop("host").split(","), cycle(query.pop("port", "").split(",")))
    start = url.partition("?")[0]
    return [f"{start}?{urlencode({**query, 'host': host, 'port': port})}" for host, port in places]


async def _connect(url: str) -> NeverCancelling:
    primary = SessionAttribute.primary
    connection: NeverCancelling = await asyncpg.connect(url, target_session_attrs=primary, **CONNECTING)
    try:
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
    return min(filter(None, errors), key=lambda error: not isinstance(error, asyncpg.PostgresError))
