"""Reads streams: their entries, their heads, and which are due."""

from collections.abc import Collection
from itertools import starmap

from events.entry import Entry
from events.instant import Instant, moment
from events.store.database import Database


async def read_entries(db: Database, stream: str, after: int = 0) -> list[Entry]:
    rows = await db.fetch(
        "SELECT seq, body, opened, signature FROM events WHERE stream = $1 AND seq > $2 ORDER BY seq",
        stream,
        after,
    )
    return list(starmap(Entry, rows))


async def head_seqs(db: Database, streams: Collection[str]) -> dict[str, int]:
    rows = await db.fetch("SELECT id, seq FROM streams WHERE id = ANY($1::text[])", list(streams))
    return {row["id"]: row["seq"] for row in rows}


async def due(db: Database, kind: str, by: Instant) -> list[str]:
    """The streams whose deadline is at or before a moment, the longest overdue first."""
    rows = await db.fetch(
        "SELECT id FROM streams WHERE deadline <= $1 AND kind = $2 ORDER BY deadline", moment(by), kind
    )
    return [row["id"] for row in rows]
