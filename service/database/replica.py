"""Reads finished games from a replica, and gives way to the primary whenever it cannot."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

import asyncpg
from msgspec import Struct

from events.canonical import digest
from events.entry import Entry
from events.event import PlayerId
from events.store.database import Pool
from projections.view import Names
from service.database.connecting import DATABASE_AWAY, close_pool, explained, new_pool
from service.database.primary import CONNECTING

ANSWER_SECONDS = 1
REST_SECONDS = 5  # after a failure, so that readers do not each wait for a dead replica
AWAY = "The replica is away, so the primary serves finished games: %r"

log = logging.getLogger(__name__)


class Copy(Struct, frozen=True):
    entries: list[Entry]
    confirmed: bool  # False while the primary is away, when the copy may be a moment behind


class Replica:
    def __init__(self, pool: Pool, primary: Pool) -> None:
        self._pool = pool
        self._primary = primary
        self._resting_until = 0.0

    async def copy_of(self, stream: str) -> Copy | None:
        """A stream that waits for no deadline, unless the replica lacks any of it, as after a dispute."""
        entries = await self._read(stream)
        if not entries:
            return None
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                head = await self._primary.fetchval("SELECT hash FROM streams WHERE id = $1", stream)
        except DATABASE_AWAY:
            return Copy(entries, confirmed=False)
        return Copy(entries, confirmed=True) if head == bytes.fromhex(digest(entries[-1].body)) else None

    async def names(self, players: list[PlayerId]) -> Names:
        rows = await self._pool.fetch("SELECT id, name FROM players WHERE id = ANY($1::text[])", players)
        return {row["id"]: row["name"] for row in rows}

    async def _read(self, stream: str) -> list[Entry]:
        if time.monotonic() < self._resting_until:
            return []
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                rows = await self._pool.fetch(
                    """SELECT seq, body, opened, signature FROM events
                       WHERE stream = $1 AND EXISTS (SELECT FROM streams WHERE id = $1 AND deadline IS NULL)
                       ORDER BY seq""",
                    stream,
                )
        except (*DATABASE_AWAY, asyncpg.PostgresError) as error:
            if not self._resting_until:
                log.warning(AWAY, error)
            self._resting_until = time.monotonic() + REST_SECONDS
            return []
        self._resting_until = 0
        return [Entry(*row) for row in rows]


@asynccontextmanager
async def open_replica(url: str | None, primary: Pool) -> AsyncIterator[Replica | None]:
    """A server starts while its replica is down, but not with a URL that could never work."""
    if url is None:
        yield None
        return
    pool = await new_pool(partial(asyncpg.connect, url, **CONNECTING))
    try:
        with explained(url):
            await _try_out(pool)
        yield Replica(pool, primary)
    finally:
        await close_pool(pool)


async def _try_out(pool: Pool) -> None:
    try:
        async with asyncio.timeout(ANSWER_SECONDS):
            await pool.execute("SELECT")
    except (OSError, asyncpg.OperatorInterventionError, asyncpg.PostgresConnectionError) as error:
        log.warning(AWAY, error)
