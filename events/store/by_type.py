"""Asks Postgres for events by their type, wherever they stand in their appends."""

from collections.abc import Collection, Iterable, Sequence

from events.entry import Entry, tail
from events.event import Event
from events.store.database import Database

TO_THE_END = 2**31 - 1  # the highest `seq` that the store can hold

# `type` is an event's last key, so its last bytes tell the type with no parsing and no column of its own.
_MARK_BYTES = 16
_IS_WANTED = f"substr(body, length(body) - {_MARK_BYTES - 1}) = ANY($1::bytea[])"


async def appends_holding(
    db: Database, types: Iterable[type[Event]], streams: Collection[str], start: int, end: int
) -> list[tuple[str, int]]:
    """The stream and position of each such append, in order, from position `start` to just before `end`."""
    if not streams:
        return []
    rows = await db.fetch(
        f"""SELECT stream, position FROM ledger, LATERAL (
                SELECT FROM events
                WHERE events.stream = ledger.stream AND events.seq BETWEEN first AND ledger.seq
                  AND {_IS_WANTED} LIMIT 1) AS held
            WHERE stream = ANY($2::text[]) AND position >= $3 AND position < $4 ORDER BY position""",
        _marks(types),
        list(streams),
        start,
        end,
    )
    return [(stream, position) for stream, position in rows]


async def entries_of_types(
    db: Database, types: Iterable[type[Event]], parts: Sequence[tuple[str, int]], most: int | None = None
) -> list[list[Entry]]:
    """For each stream and `seq`, the stream's public entries of these types, up to and with that `seq`.

    With `most`, a stream is read only until that many have been found.
    """
    if not parts:
        return []
    rows = await db.fetch(
        f"""SELECT seqs, bodies
            FROM unnest($2::text[], $3::int[]) WITH ORDINALITY AS part (stream, seq, n), LATERAL (
                SELECT array_agg(seq ORDER BY seq) AS seqs, array_agg(body ORDER BY seq) AS bodies
                FROM (SELECT seq, body FROM events
                      WHERE stream = part.stream AND seq <= part.seq AND {_IS_WANTED}
                      ORDER BY seq LIMIT $4) AS wanted) AS found
            ORDER BY n""",
        _marks(types),
        *zip(*parts, strict=True),
        most,
    )
    return [list(map(Entry, seqs, bodies)) if seqs else [] for seqs, bodies in rows]


def _marks(types: Iterable[type[Event]]) -> list[bytes]:
    return [(b'"type"' + tail(wanted.__name__))[-_MARK_BYTES:] for wanted in types]
