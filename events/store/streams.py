"""Reads streams: their entries, their heads, and which are due."""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Any

from msgspec import Struct

from events.entry import Entry
from events.genuine import Genuine, genuine_entries, is_unbroken
from events.instant import Instant, moment
from events.notes import Verifier
from events.store.database import Database


class StoredStream(Struct, frozen=True, dict=True):
    """All that the database holds of one stream at one moment, damaged or not."""

    id: str
    entries: list[Entry]
    genuine: dict[int, Genuine]  # by `seq`
    kind: str | None  # by its row in `streams`
    head_seq: int  # likewise, or 0
    ledger_seq: int  # of its newest append in the ledger, or 0

    @property
    def stored_seq(self) -> int:
        return self.entries[-1].seq if self.entries else 0

    @property
    def last_seq(self) -> int:
        """Beyond `stored_seq` if the stream's end is lost."""
        return max(self.stored_seq, self.head_seq, self.ledger_seq)

    @cached_property
    def is_intact(self) -> bool:
        return is_unbroken(self.genuine, 0, self.last_seq)


async def read_stream(db: Database, stream: str) -> StoredStream:
    """In one statement, so that an append in the meantime cannot look like a lost end."""
    [(*columns, kind, head_seq, ledger_seq, keys)] = await db.fetch(
        """SELECT array_agg(seq), array_agg(body), array_agg(opened), array_agg(signature),
                  (SELECT kind FROM streams WHERE id = $1), (SELECT seq FROM streams WHERE id = $1),
                  (SELECT max(seq) FROM ledger WHERE stream = $1), ARRAY(SELECT key FROM keys)
           FROM (SELECT * FROM events WHERE stream = $1 ORDER BY seq) AS in_order""",
        stream,
    )
    return StoredStream(stream, *_checked(stream, columns, keys), kind, head_seq or 0, ledger_seq or 0)


async def read_intact(db: Database, stream: str, after: int) -> list[Entry] | None:
    """The entries after a `seq`, or None if any of them is damaged. The earlier ones are not looked at."""
    [(*columns, keys)] = await db.fetch(
        """SELECT array_agg(seq), array_agg(body), array_agg(opened), array_agg(signature),
                  ARRAY(SELECT key FROM keys)
           FROM (SELECT * FROM events WHERE stream = $1 AND seq > $2 ORDER BY seq) AS in_order""",
        stream,
        after,
    )
    entries, genuine = _checked(stream, columns, keys)
    return entries if not entries or is_unbroken(genuine, after, entries[-1].seq) else None


def _checked(
    stream: str, columns: Sequence[Any], keys: Sequence[str]
) -> tuple[list[Entry], dict[int, Genuine]]:
    """The entries in a row of arrays, and those of them that one of these keys bears out."""
    entries = list(map(Entry, *columns)) if columns[0] else []
    return entries, genuine_entries(stream, entries, [Verifier.parse(key) for key in keys])


async def read_entries(db: Database, stream: str, after: int = 0) -> list[Entry]:
    """Unchecked. As one row of arrays, which is quicker to send and to read than a row for each."""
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
