"""Brings read models up to date with the ledger, each with its position in the same transaction."""

import importlib
import logging
import pkgutil
from collections.abc import Awaitable, Callable, Sequence
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import Self

import asyncpg
from msgspec import Struct

from events.entry import Entry, Recorded, UnreadableEvent, read_entry
from events.event import Wanted, find_event
from events.game import (
    BankUsed,
    TilesDrawn,
    TilesPlaced,
    TilesReturned,
    TilesSwapped,
    TurnPassed,
    TurnStarted,
)
from events.instant import Instant
from events.store import ledger
from events.store.database import Connection, Database
from games.refusals import Refusal
from projections import models

BATCH = 500
_OF_A_PLAIN_MOVE = {TilesPlaced, TilesSwapped, TurnPassed, TilesDrawn, TilesReturned, BankUsed, TurnStarted}
# What a model raises over events that contradict each other. Trying again would only raise it again.
_NONSENSE = (ValueError, LookupError, TypeError, Refusal, asyncpg.DataError, asyncpg.UniqueViolationError)
# A model that is being rebuilt holds its advisory lock, and is left out rather than waited for.
_IS_FREE = "pg_try_advisory_xact_lock_shared(hashtext('read model'), hashtext(name))"

log = logging.getLogger(__name__)


class Logged(Struct, frozen=True, gc=False):
    """The public events of one append, at its place in the ledger."""

    position: int
    stream: str
    events: list[Recorded]
    is_plain_move: bool = False  # One turn of a game gives way to the next, and nothing else happens.

    @property
    def at(self) -> Instant:
        """All its events have the same time."""
        return self.events[0].at

    @property
    def last_seq(self) -> int:
        return self.events[-1].seq

    def find(self, *types: type[Wanted]) -> Wanted | None:
        return find_event([recorded.event for recorded in self.events], *types)


class ReadModel(Struct, frozen=True):
    name: str
    apply: Callable[[Connection, Sequence[Logged]], Awaitable[None]]
    clear: Callable[[Connection], Awaitable[None]]  # by DELETE, so that readers go on during a rebuild
    # Does one piece of the work that `apply` has put off, and says whether there may be more.
    work_off: Callable[[Connection], Awaitable[bool]] | None = None
    tables: tuple[str, ...] = ()

    @classmethod
    def of_tables(
        cls,
        name: str,
        tables: tuple[str, ...],
        apply: Callable[[Connection, Sequence[Logged]], Awaitable[None]],
        work_off: Callable[[Connection], Awaitable[bool]] | None = None,
    ) -> Self:
        """One that is cleared by emptying these tables, in this order."""

        async def clear(connection: Connection) -> None:
            await connection.execute("; ".join(f"DELETE FROM {table}" for table in tables))

        return cls(name, apply, clear, work_off, tables)


def without_plain_moves(appends: Sequence[Logged]) -> list[Logged]:
    """They are nine appends in ten, and most models have no use for them."""
    return [append for append in appends if not append.is_plain_move]


@cache
def read_models() -> tuple[ReadModel, ...]:
    names = sorted(module.name for module in pkgutil.iter_modules(models.__path__))
    return tuple(importlib.import_module(f"{models.__name__}.{name}").MODEL for name in names)


async def register(db: Database) -> None:
    """A model that is new to this database starts from the first leaf."""
    await db.execute(
        """INSERT INTO read_models (name) SELECT unnest($1::text[]) EXCEPT SELECT name FROM read_models
           ON CONFLICT DO NOTHING""",
        [model.name for model in read_models()],
    )


async def follow(connection: Connection) -> bool:
    """Do a bounded part of all that the models have to do, and say whether there may be more."""
    return await follow_ledger(connection) or await work_off(connection)


async def follow_ledger(connection: Connection) -> bool:
    """Apply one batch to each model that is behind, and say whether there may be more."""
    return bool(await follow_together(connection, read_models()))


async def follow_together(
    connection: Connection, chosen: Sequence[ReadModel], statement_seconds: float | None = None
) -> set[str]:
    """Apply one batch to these models in one transaction, and name those that are still behind.

    Postgres fails a statement that outlasts `statement_seconds`, as one that waits for a lock may.
    """
    known = {model.name: model for model in chosen}
    limit = f"SET LOCAL statement_timeout = '{statement_seconds}s';" if statement_seconds else ""
    # A model that cannot be read has not caught up. Its readers then wait for us, and take no connection.
    # LOCK needs a transaction, and any two statements that are sent together make one.
    if tables := ", ".join(table for model in chosen for table in model.tables):
        await connection.execute(f"{limit} LOCK TABLE {tables} IN ACCESS SHARE MODE; SELECT")
    [(size, slowest)] = await connection.fetch(
        """SELECT (SELECT coalesce(max(position) + 1, 0) FROM ledger), min(position)
           FROM read_models WHERE name = ANY($1::text[])""",
        list(known),
    )
    if slowest is None or slowest >= size:
        return set()
    async with connection.transaction():
        if limit:
            await connection.execute(limit)
        rows = await connection.fetch(
            f"""WITH free AS MATERIALIZED (SELECT name FROM unnest($2::text[]) AS name WHERE {_IS_FREE})
                SELECT position, name FROM read_models
                WHERE position < $1 AND name IN (TABLE free) ORDER BY name FOR UPDATE""",
            size,
            list(known),
        )
        for start, behind in groupby(sorted(map(tuple, rows)), itemgetter(0)):
            await _advance(connection, [known[name] for _, name in behind], start, min(size, start + BATCH))
    return {name for position, name in rows if position + BATCH < size}


async def work_off(connection: Connection) -> bool:
    """Do one piece of what each model has put off, and say whether there may be more."""
    more = False
    for model in read_models():
        if model.work_off:
            async with connection.transaction(isolation="read_committed"):
                if await connection.fetchval(f"SELECT {_IS_FREE} FROM CAST($1 AS text) AS name", model.name):
                    more |= await model.work_off(connection)
    return more


async def rebuild(connection: Connection, model: ReadModel, progress: Callable[[int, int], None]) -> None:
    """Fold a model again from the first leaf. Readers see the old rows until all the new are there."""
    async with connection.transaction():
        await connection.execute(
            "SELECT pg_advisory_xact_lock(hashtext('read model'), hashtext($1))", model.name
        )
        await model.clear(connection)
        await _set_position(connection, [model], 0)
        start = 0
        while start < (size := await ledger.size(connection)):
            end = min(size, start + BATCH)
            await _advance(connection, [model], start, end)
            progress(end, size)
            if end == size:
                break
            start = end
        while model.work_off and await model.work_off(connection):
            pass


async def _advance(connection: Connection, behind: Sequence[ReadModel], start: int, end: int) -> None:
    appends = await _read_logged(connection, start, end)
    await _apply(connection, behind, appends)
    await _set_position(connection, behind, end)


async def _apply(connection: Connection, behind: Sequence[ReadModel], appends: Sequence[Logged]) -> None:
    """A batch that fails is split until the append is found, so that one damaged stream stops no other."""
    try:
        async with connection.transaction():
            for model in behind:
                await model.apply(connection, appends)
    except _NONSENSE as error:
        if len(behind) > 1:
            for model in behind:
                await _apply(connection, [model], appends)
        elif half := len(appends) // 2:
            await _apply(connection, behind, appends[:half])
            await _apply(connection, behind, appends[half:])
        elif appends:
            name, stream = behind[0].name, appends[0].stream
            log.error("The read model %s leaves out an append of stream %s", name, stream, exc_info=error)
        else:
            raise


async def _set_position(connection: Connection, moved: Sequence[ReadModel], position: int) -> None:
    await connection.execute(
        "UPDATE read_models SET position = $1 WHERE name = ANY($2::text[])",
        position,
        [model.name for model in moved],
    )


async def _read_logged(db: Database, start: int, end: int) -> list[Logged]:
    rows = await db.fetch(
        """SELECT position, stream, first,
                  ARRAY(SELECT body FROM events
                        WHERE events.stream = ledger.stream AND events.seq BETWEEN first AND ledger.seq
                        ORDER BY events.seq)
           FROM ledger WHERE position >= $1 AND position < $2 ORDER BY position""",
        start,
        end,
    )
    appends = []
    for position, stream, first, bodies in rows:
        try:
            events = [read_entry(Entry(seq, body)) for seq, body in enumerate(bodies, first)]
        except UnreadableEvent as error:
            log.error("Read models leave out an append of stream %s: %s", stream, error)
        else:
            if events:
                is_plain_move = {type(recorded.event) for recorded in events} <= _OF_A_PLAIN_MOVE
                appends.append(Logged(position, stream, events, is_plain_move))
    return appends
