"""Appends by compare-and-set, many streams to one commit."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from typing import TypeAlias

import asyncpg
from msgspec import Struct
from msgspec.structs import replace

from events.chain import Head, sign
from events.entry import Entry
from events.event import Event
from events.instant import Instant
from events.notes import Signer
from events.store.database import Connection

LARGEST_BATCH = 500
SMALL_BATCH = 16  # Up to this many always go together.
COMMIT_SECONDS = 10

log = logging.getLogger(__name__)


class Append(Struct, frozen=True, gc=False):
    """One decision, ready to store: valid only while `parent` is still the stream's head."""

    kind: str
    parent: Head
    head: Head
    deadline: Instant | None
    events: Sequence[Event]
    entries: list[Entry]
    signer: Signer


_Waiting: TypeAlias = tuple[Append, "asyncio.Future[Append | None]"]


class Appender:
    """Appends that arrive while a commit is under way go out together in the next."""

    def __init__(self, connect: Callable[[], Awaitable[Connection]]) -> None:
        self.listeners: list[Callable[[Append], None]] = []  # called once an append is committed
        self._connect = connect
        self._connection: Connection | None = None
        self._waiting: list[_Waiting] = []
        self._writer: asyncio.Task[None] | None = None

    def append(self, append: Append) -> "asyncio.Future[Append | None]":
        """The signed append once committed, or None if the stream has moved on. After an error, either."""
        outcome = asyncio.get_running_loop().create_future()
        self._waiting.append((append, outcome))
        if self._writer is None:
            self._writer = asyncio.create_task(self._write_all())
        return outcome

    async def close(self) -> None:
        if writer := self._writer:
            writer.cancel()
            await asyncio.wait([writer])
        self._disconnect()

    async def _write_all(self) -> None:
        try:
            batch: list[_Waiting] = []
            while self._waiting:
                batch = self._next_batch(_even_size(len(batch), len(self._waiting)))
                await self._write(batch)
        finally:
            self._writer = None

    def _next_batch(self, most: int) -> list[_Waiting]:
        """One append for each stream, in stream order, so that two servers lock rows in the same order."""
        batch: dict[str, _Waiting] = {}
        left = []
        for waiting in self._waiting:
            append, outcome = waiting
            if outcome.cancelled():
                continue
            if append.head.stream in batch or len(batch) == most:
                left.append(waiting)
            else:
                batch[append.head.stream] = waiting
        self._waiting = left
        # Signed one after another, the curve's tables stay in the processor's cache.
        return [(_signed(append), outcome) for _, (append, outcome) in sorted(batch.items())]

    async def _write(self, batch: list[_Waiting]) -> None:
        try:
            async with asyncio.timeout(COMMIT_SECONDS):
                stored = await _store(await self._connected(), [append for append, _ in batch])
        except asyncpg.DeadlockDetectedError:
            stored = set()
        except Exception as error:
            self._disconnect()
            for _, outcome in batch:
                if not outcome.done():
                    outcome.set_exception(error)
            return
        for append, outcome in batch:
            committed = append.head.stream in stored
            if not outcome.done():
                outcome.set_result(append if committed else None)
            if committed:
                self._announce(append)

    def _announce(self, append: Append) -> None:
        for listener in self.listeners:
            try:
                listener(append)
            except Exception:
                log.exception("A listener failed on stream %s", append.head.stream)

    async def _connected(self) -> Connection:
        if self._connection is None or self._connection.is_closed():
            self._connection = await self._connect()
            await self._connection.execute(_WRITER_SETTINGS)
        return self._connection

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.terminate()
        self._connection = None


def _even_size(previous: int, waiting: int) -> int:
    """With batches of like size, we work on one while Postgres stores the other, and neither stands idle."""
    return min(max((previous + waiting) // 2, SMALL_BATCH), LARGEST_BATCH)


def _signed(append: Append) -> Append:
    return replace(append, entries=sign(append.entries, append.head, append.signer))


# A receipt must not outrun the disk, whatever the database's default. And one plan, by index, suits
# every batch: a plan made while `streams` was tiny would go on scanning it.
_WRITER_SETTINGS = """
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off';
    SET default_transaction_isolation = 'read committed';
    SET plan_cache_mode = force_generic_plan;
    SET enable_seqscan = off;
    SET enable_mergejoin = off;
    SET jit = off
"""

_STORE = """
    WITH wanted AS (
        SELECT stream COLLATE "C" AS stream, kind, parent_seq, decode(parent_hash, 'hex') AS parent_hash,
               seq, decode(hash, 'hex') AS hash, deadline::timestamptz AS deadline
        FROM unnest($1::text[], $2::text[], $3::int[], $4::text[], $5::int[], $6::text[], $7::text[])
            AS given (stream, kind, parent_seq, parent_hash, seq, hash, deadline)
    ), begun AS (
        INSERT INTO streams (id, kind, seq, hash, deadline)
        SELECT stream, kind, seq, hash, deadline FROM wanted WHERE parent_seq = 0
        ON CONFLICT DO NOTHING
        RETURNING id, 1 AS first, seq, hash
    ), moved AS (
        UPDATE streams SET seq = wanted.seq, hash = wanted.hash, deadline = wanted.deadline
        FROM wanted
        WHERE id = wanted.stream AND streams.seq = wanted.parent_seq AND streams.hash = wanted.parent_hash
        RETURNING id, wanted.parent_seq + 1 AS first, streams.seq, streams.hash
    ), won AS (
        TABLE begun UNION ALL TABLE moved
    ), written AS (
        INSERT INTO events (stream, seq, body, opened, signature)
        SELECT * FROM unnest($8::text[], $9::int[], $10::bytea[], $11::bytea[], $12::bytea[])
            AS given (stream, seq, body, opened, signature)
        WHERE stream IN (SELECT id FROM won)
    ), queued AS (
        INSERT INTO outbox (stream, first, seq, hash) TABLE won
    )
    SELECT coalesce(array_agg(id), '{}') FROM won
"""


async def _store(connection: Connection, appends: Sequence[Append]) -> set[str]:
    """One statement, and so one transaction. Gives the streams whose append was stored."""
    entries = [entry for append in appends for entry in append.entries]
    stored = await connection.fetchval(
        _STORE,
        [append.head.stream for append in appends],
        [append.kind for append in appends],
        [append.parent.seq for append in appends],
        [append.parent.hash for append in appends],
        [append.head.seq for append in appends],
        [append.head.hash for append in appends],
        [append.deadline for append in appends],
        [append.head.stream for append in appends for _ in append.entries],
        [entry.seq for entry in entries],
        [entry.body for entry in entries],
        [entry.opened for entry in entries],
        [entry.signature for entry in entries],
    )
    return set(stored)
