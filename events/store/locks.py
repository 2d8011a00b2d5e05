"""The advisory locks by which servers take turns."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from enum import IntEnum, unique

from events.store.database import Connection


@unique
class Lock(IntEnum):
    """Servers of different releases share these numbers, so they never change. 0x766F7274 is "vort"."""

    MIGRATE = 0x766F7274_0001
    LEDGER = 0x766F7274_0002
    KEYS = 0x766F7274_0003
    ANALYSIS = 0x766F7274_0004
    PRESENT = 0x766F7274_0005
    AMENDING = 0x766F7274_0006


@asynccontextmanager
async def locked(connection: Connection, lock: Lock) -> AsyncIterator[None]:
    """A transaction that waits for the lock and holds it to the end."""
    # At a stricter level the snapshot would date from before the wait, and miss the last holder's work.
    async with connection.transaction(isolation="read_committed"):
        await connection.execute("SELECT pg_advisory_xact_lock($1)", lock)
        yield
