"""Derives the table `streams` again from the events, and repairs the rows that differ."""

from collections.abc import Callable
from datetime import datetime

from msgspec import Struct, field
from msgspec.structs import astuple, replace

from events.entry import read_event
from events.instant import moment
from events.store.database import Connection
from events.store.streams import StoredStream, read_stream
from games.refusals import Refusal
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
    """Safe beside running servers: a row that an append has moved since it was read is left alone.

    So is the row of a damaged stream, which may be all that keeps play from going on after a lost end.
    """
    findings = Findings()
    # An append writes its row and its events in one statement, so no snapshot has one without the other.
    phantoms = await connection.fetch(
        """DELETE FROM streams WHERE NOT EXISTS (SELECT FROM events WHERE stream = id)
           AND NOT EXISTS (SELECT FROM ledger WHERE stream = id) RETURNING id"""
    )
    findings.repaired += [row["id"] for row in phantoms]
    total, after = await connection.fetchval("SELECT count(*) FROM streams"), ""
    while rows := await _page(connection, after):
        for stream, seen in rows.items():
            try:
                right = _derive(await read_stream(connection, stream))
            except (ValueError, LookupError, Refusal) as error:
                findings.unreadable[stream] = str(error)
                continue
            if seen != right and await _put_right(connection, stream, seen, right):
                findings.repaired.append(stream)
        findings.checked, after = findings.checked + len(rows), max(rows)
        progress(findings.checked, max(total, findings.checked))
    return findings


async def _page(connection: Connection, after: str) -> dict[str, Row | None]:
    """The next streams that have events or a row, each with its row."""
    rows = await connection.fetch(
        """SELECT id, kind, seq, hash, deadline FROM (
               (SELECT stream AS id FROM events WHERE stream > $1 AND seq = 1 ORDER BY stream LIMIT $2)
               UNION (SELECT id FROM streams WHERE id > $1 ORDER BY id LIMIT $2)
           ) AS found LEFT JOIN streams USING (id) ORDER BY id LIMIT $2""",
        after,
        STREAMS_A_PAGE,
    )
    return {stream: Row(kind, *rest) if kind is not None else None for stream, kind, *rest in rows}


def _derive(stored: StoredStream) -> Row:
    # The row is what is in doubt, so only the ledger may say that the end is lost.
    if not stored.entries or not replace(stored, head_seq=0).is_intact:
        raise ValueError("its stored events are damaged; `vortejo verify` on its record says where")
    events = [read_event(entry) for entry in stored.entries]
    kind, state = kind_begun_by(type(events[0])), None
    for event in events:
        state = kind.evolve(state, event)
    deadline = kind.deadline(state)
    head = bytes.fromhex(stored.genuine[stored.stored_seq].hash)
    return Row(kind.name, stored.stored_seq, head, moment(deadline) if deadline else None)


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
