"""The read model behind the arbiters' queue."""

from collections.abc import Collection, Sequence

from msgspec import Struct

from events.event import PlayerId
from events.game import DisputeKind, Seat
from events.instant import Instant
from events.store.database import Connection, Database
from projections.disputes import as_dispute_event
from projections.follow import Logged, ReadModel, without_plain_moves
from projections.hearing import DisputeStatus, Hearing, read_hearings


class Row(Struct, frozen=True):
    position: int  # of the dispute's opening in the ledger; the queue goes by it, oldest first
    game: str
    dispute: int
    seat: Seat
    kind: DisputeKind
    opened: Instant
    status: DisputeStatus
    ruled_by: list[PlayerId]
    opened_by: PlayerId | None = None


async def page(db: Database, statuses: Collection[DisputeStatus], after: int, limit: int) -> list[Row]:
    rows = await db.fetch(
        """SELECT position, game, dispute, seat, kind, opened, status, ruled_by, opened_by FROM disputes
           WHERE status = ANY($1::text[]) AND position > $2 ORDER BY position LIMIT $3""",
        list(statuses),
        after,
        limit,
    )
    return [Row(*row) for row in rows]


async def _apply(connection: Connection, appends: Sequence[Logged]) -> None:
    for append in without_plain_moves(appends):
        if event := next(filter(None, (as_dispute_event(each.event) for each in append.events)), None):
            hearings = await read_hearings(connection, append.stream, append.last_seq)
            await _save(connection, append, hearings[event.dispute])


async def _save(connection: Connection, append: Logged, hearing: Hearing) -> None:
    await connection.execute(
        """INSERT INTO disputes (position, game, dispute, seat, kind, opened, status, ruled_by, opened_by)
           VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)
           ON CONFLICT (game, dispute) DO UPDATE
           SET status = excluded.status, ruled_by = excluded.ruled_by""",
        append.position,
        append.stream,
        hearing.opened.dispute,
        hearing.opened.seat,
        hearing.opened.kind,
        append.at,
        hearing.status,
        hearing.ruled_by,
        hearing.opened.arbiter,
    )


MODEL = ReadModel.of_tables("disputes", ("disputes",), _apply)
