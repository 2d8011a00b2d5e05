"""Reads streams: their entries, their heads, and which are due."""

from collections.abc import Collection

from events.entry import Entry
from events.instant import Instant, moment
from events.store.database import Database


async def read_entries(db: Database, stream: str, after: int = 0) -> list[Entry]:
    """As one row of arrays, which is quicker to send and to read than a row for each."""
    [columns] = await db.fetch(
        """SELECT array_agg(seq), array_agg(body), array_agg(opened), array_agg(signature)
           FROM (SELECT * FROM events WHERE stream = $1 AND seq > $2 ORDER BY seq) AS in_order""",
        stream,
        after,
    )
    return list(map(Entry, *columns)) if columns[0] else []


async def head_seqs(db: Database, streams: Collection[str]) -> dict[str, int]:
    rows = await db.fetch("SELECT id, seq FROM streams WHERE id = ANY($1::text[])", list(streams))
    return {row["id"]: row["seq"] for row in rows}


async def due(db: Database, kind: str, by: Instant) -> list[str]:
    """The streams whose deadline is at or before a moment, the longest overdue first."""
    rows = await db.fetch(
        "SELECT id FROM streams WHERE deadline <= $1 AND kind = $2 ORDER BY deadline", moment(by), kind
    )
    return [row["id"] for row in rows]
