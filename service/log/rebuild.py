"""Derives the table `streams` again from the events, and repairs the rows that differ."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import datetime

from msgspec import Struct, field
from msgspec.structs import astuple

from events.canonical import digest
from events.entry import Entry, read_entry
from events.instant import moment
from events.store.database import Connection
from projections.stream_kinds import kind_begun_by

STREAMS_A_PAGE = 200


class Row(Struct, frozen=True):
    kind: str
    seq: int
    hash: bytes
    deadline: datetime | None


class Findings(Struct):
    checked: int = 0
    repaired: list[str] = field(default_factory=list)
    unreadable: dict[str, str] = field(default_factory=dict)  # why, by stream


async def repair_heads(connection: Connection, progress: Callable[[int, int], None]) -> Findings:
    """Safe beside running servers: a row that an append has moved since it was read is left alone."""
    findings = Findings()
    # An append writes its row and its events in one statement, so no snapshot has one without the other.
    phantoms = await connection.fetch(
        "DELETE FROM streams WHERE NOT EXISTS (SELECT FROM events WHERE stream = id) RETURNING id"
    )
    findings.repaired += [row["id"] for row in phantoms]
    total, after = await connection.fetchval("SELECT count(*) FROM events WHERE seq = 1"), ""
    while True:
        entries, rows = await _page(connection, after)
        if not entries:
            return findings
        for stream, history in entries.items():
            try:
                right = _derive(history)
            except (ValueError, LookupError) as error:
                findings.unreadable[stream] = str(error)
                continue
            if rows.get(stream) != right and await _put_right(connection, stream, rows.get(stream), right):
                findings.repaired.append(stream)
        findings.checked, after = findings.checked + len(entries), max(entries)
        progress(findings.checked, max(total, findings.checked))


async def _page(connection: Connection, after: str) -> tuple[dict[str, list[Entry]], dict[str, Row]]:
    entries = defaultdict(list)
    async with connection.transaction(isolation="repeatable_read", readonly=True):
        for stream, *entry in await connection.fetch(
            """SELECT stream, seq, body, opened FROM events WHERE stream = ANY(ARRAY(
                   SELECT stream FROM events WHERE stream > $1 AND seq = 1 ORDER BY stream LIMIT $2))
               ORDER BY stream, seq""",
            after,
            STREAMS_A_PAGE,
        ):
            entries[stream].append(Entry(*entry))
        rows = await connection.fetch(
            "SELECT id, kind, seq, hash, deadline FROM streams WHERE id = ANY($1::text[])", list(entries)
        )
    return entries, {stream: Row(*row) for stream, *row in rows}


def _derive(entries: Sequence[Entry]) -> Row:
    events = [read_entry(entry).event for entry in entries]
    kind, state = kind_begun_by(type(events[0])), None
    for event in events:
        state = kind.evolve(state, event)
    deadline = kind.deadline(state)
    head = bytes.fromhex(digest(entries[-1].body))
    return Row(kind.name, entries[-1].seq, head, moment(deadline) if deadline else None)


async def _put_right(connection: Connection, stream: str, seen: Row | None, right: Row) -> bool:
    return bool(
        await connection.fetchval(
            """INSERT INTO streams (id, kind, seq, hash, deadline) VALUES ($1, $2, $3, $4, $5)
               ON CONFLICT (id) DO UPDATE SET kind = $2, seq = $3, hash = $4, deadline = $5
               WHERE streams.hash = $6 RETURNING true""",
            stream,
            *astuple(right),
            seen.hash if seen else None,
        )
    )
