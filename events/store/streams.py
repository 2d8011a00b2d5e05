"""Reads streams: their entries, their heads, and which are due."""

from collections.abc import Collection, Sequence
from functools import cached_property, lru_cache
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
    keys: Sequence[Verifier]  # all that the site has had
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
        return self.stored_seq == self.last_seq and is_unbroken(self.id, self.entries, self.keys)

    @cached_property
    def genuine(self) -> dict[int, Genuine]:
        """By `seq`."""
        if self.is_intact:
            return {entry.seq: Genuine(entry) for entry in self.entries}
        return genuine_entries(self.id, self.entries, self.keys)


async def read_stream(db: Database, stream: str) -> StoredStream:
    """In one statement, so that an append in the meantime cannot look like a lost end."""
    [(*columns, kind, head_seq, ledger_seq, keys)] = await db.fetch(
        """SELECT array_agg(seq), array_agg(body), array_agg(opened), array_agg(signature),
                  (SELECT kind FROM streams WHERE id = $1), (SELECT seq FROM streams WHERE id = $1),
                  (SELECT max(seq) FROM ledger WHERE stream = $1), ARRAY(SELECT key FROM keys)
           FROM (SELECT * FROM events WHERE stream = $1 ORDER BY seq) AS in_order""",
        stream,
    )
    return StoredStream(stream, _entries(columns), _parsed(*keys), kind, head_seq or 0, ledger_seq or 0)


async def read_intact(db: Database, stream: str, after: int) -> list[Entry] | None:
    """The entries after a `seq`, or None if any of them is damaged. The earlier ones are not looked at."""
    [(*columns, keys)] = await db.fetch(
        """SELECT array_agg(seq), array_agg(body), array_agg(opened), array_agg(signature),
                  ARRAY(SELECT key FROM keys)
           FROM (SELECT * FROM events WHERE stream = $1 AND seq > $2 ORDER BY seq) AS in_order""",
        stream,
        after,
    )
    entries = _entries(columns)
    return entries if is_unbroken(stream, entries, _parsed(*keys), after) else None


async def read_entries(db: Database, stream: str, after: int = 0) -> list[Entry]:
    """Unchecked. As one row of arrays, which is quicker to send and to read than a row for each."""
    [(*columns,)] = await db.fetch(
        """SELECT array_agg(seq), array_agg(body), array_agg(opened), array_agg(signature)
           FROM (SELECT * FROM events WHERE stream = $1 AND seq > $2 ORDER BY seq) AS in_order""",
        stream,
        after,
    )
    return _entries(columns)


def _entries(columns: Sequence[Any]) -> list[Entry]:
    return list(map(Entry, *columns)) if columns[0] else []


@lru_cache(maxsize=1)
def _parsed(*keys: str) -> Sequence[Verifier]:
    return tuple(map(Verifier.parse, keys))


async def head_seqs(db: Database, streams: Collection[str]) -> dict[str, int]:
    rows = await db.fetch("SELECT id, seq FROM streams WHERE id = ANY($1::text[])", list(streams))
    return {row["id"]: row["seq"] for row in rows}


async def due(db: Database, kind: str, by: Instant) -> list[str]:
    """The streams whose deadline is at or before a moment, the longest overdue first."""
    rows = await db.fetch(
        "SELECT id FROM streams WHERE deadline <= $1 AND kind = $2 ORDER BY deadline", moment(by), kind
    )
    return [row["id"] for row in rows]
