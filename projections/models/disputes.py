"""The read model behind the arbiters' queue."""

from collections.abc import Collection, Sequence
from typing import assert_never

from msgspec import Struct

from events.event import PlayerId
from events.game import DisputeKind, DisputeOpened, DisputeRuled, Seat, StatementAdded
from events.instant import Instant
from events.store.database import Connection, Database
from projections.disputes import DisputeStatus, as_dispute_event, status_after
from projections.follow import Logged, ReadModel


class Row(Struct, frozen=True):
    position: int  # of the dispute's opening in the ledger; the queue goes by it, oldest first
    game: str
    dispute: int
    seat: Seat
    kind: DisputeKind
    opened: Instant
    status: DisputeStatus
    ruled_by: list[PlayerId]


async def page(db: Database, statuses: Collection[DisputeStatus], after: int, limit: int) -> list[Row]:
    rows = await db.fetch(
        """SELECT position, game, dispute, seat, kind, opened, status, ruled_by FROM disputes
           WHERE status = ANY($1::text[]) AND position > $2 ORDER BY position LIMIT $3""",
        list(statuses),
        after,
        limit,
    )
    return [Row(*row) for row in rows]


async def _apply(connection: Connection, appends: Sequence[Logged]) -> None:
    for append in appends:
        for recorded in append.events:
            match event := as_dispute_event(recorded.event):
                case None:
                    pass
                case DisputeOpened():
                    await _open(connection, append, recorded.at, event)
                case StatementAdded() | DisputeRuled():
                    await _update(connection, append.stream, event)
                case _:
                    assert_never(event)


async def _open(connection: Connection, append: Logged, at: Instant, opened: DisputeOpened) -> None:
    await connection.execute(
        """INSERT INTO disputes (position, game, dispute, seat, kind, opened, status, ruled_by)
           VALUES ($1, $2, $3, $4, $5, $6, 'open', '{}')""",
        append.position,
        append.stream,
        opened.dispute,
        opened.seat,
        opened.kind,
        at,
    )


async def _update(connection: Connection, game: str, event: StatementAdded | DisputeRuled) -> None:
    status = await connection.fetchval(
        "SELECT status FROM disputes WHERE game = $1 AND dispute = $2", game, event.dispute
    )
    await connection.execute(
        "UPDATE disputes SET status = $3, ruled_by = ruled_by || $4::text[] WHERE game = $1 AND dispute = $2",
        game,
        event.dispute,
        status_after(status, event),
        [event.arbiter] if isinstance(event, DisputeRuled) else [],
    )


async def _clear(connection: Connection) -> None:
    await connection.execute("DELETE FROM disputes")


MODEL = ReadModel("disputes", _apply, _clear)
