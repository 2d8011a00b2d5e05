"""Reads finished games from a replica, and gives way to the primary whenever it cannot."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import asyncpg
from msgspec import Struct

from events.canonical import digest
from events.event import PlayerId
from events.store.database import Pool
from events.store.streams import StoredStream, read_stream
from projections.players.people import read_people
from projections.view import Names
from service.database.connecting import DATABASE_AWAY, close_pool, explained, new_pool
from service.database.sessions import Sessions
from service.database.url import DatabaseUrl

ANSWER_SECONDS = 1
REST_SECONDS = 5  # after a failure, so that readers do not each wait for a dead replica
AWAY = "The replica is away, so the primary serves finished games: %r"

log = logging.getLogger(__name__)


class Copy(Struct, frozen=True):
    stored: StoredStream
    confirmed: bool  # False while the primary is away, when the copy may be a moment behind


class Replica:
    def __init__(self, pool: Pool, primary: Pool) -> None:
        self._pool = pool
        self._primary = primary
        self._resting_until = 0.0

    async def copy_of(self, stream: str) -> Copy | None:
        """A stream that waits for no deadline, unless the replica lacks any of it, as after a dispute."""
        stored = await self._read(stream)
        if not stored or not stored.entries:
            return None
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                head = await self._primary.fetchval("SELECT hash FROM streams WHERE id = $1", stream)
        except DATABASE_AWAY:
            return Copy(stored, confirmed=False) if await self._is_in_ledger(stream) else None
        is_whole = head == bytes.fromhex(digest(stored.entries[-1].body))
        return Copy(stored, confirmed=True) if is_whole else None

    async def names(self, players: list[PlayerId]) -> Names:
        return await read_people(self._pool, players)

    async def _is_in_ledger(self, stream: str) -> bool:
        """A replica may hold a commit that a failover loses, but the ledger takes only confirmed ones."""
        waiting = "SELECT true FROM outbox WHERE stream = $1"
        return not await self._pool.fetchval(waiting, stream, timeout=ANSWER_SECONDS)

    async def _read(self, stream: str) -> StoredStream | None:
        if time.monotonic() < self._resting_until:
            return None
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                idle = await self._pool.fetchval("SELECT deadline IS NULL FROM streams WHERE id = $1", stream)
                stored = await read_stream(self._pool, stream) if idle else None
        except (*DATABASE_AWAY, asyncpg.PostgresError) as error:
            if not self._resting_until:
                log.warning(AWAY, error)
            self._resting_until = time.monotonic() + REST_SECONDS
            return None
        self._resting_until = 0
        return stored


@asynccontextmanager
async def open_replica(url: str | None, primary: Pool) -> AsyncIterator[Replica | None]:
    """A server starts while its replica is down, but not with a URL that could never work."""
    if url is None:
        yield None
        return
    with explained(url):
        replica = DatabaseUrl(url)
        sessions = Sessions(replica)
        await _try_out(replica, sessions)
    pool = await new_pool(lambda: sessions.open(replica.hosts_in_turn()))
    try:
        yield Replica(pool, primary)
    finally:
        await close_pool(pool)


async def _try_out(url: DatabaseUrl, sessions: Sessions) -> None:
    try:
        async with asyncio.timeout(url.connect_seconds):
            (await sessions.open(url.hosts)).terminate()
    except (OSError, asyncpg.OperatorInterventionError, asyncpg.PostgresConnectionError) as error:
        log.warning(AWAY, error)
