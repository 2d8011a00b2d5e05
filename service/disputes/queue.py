"""The disputes that wait for an arbiter."""

from typing import Annotated

from msgspec import Meta, Struct

from events.event import PlayerId
from events.game import DisputeKind, Seat
from events.instant import Instant
from events.store.database import Database
from games.arbiters import Arbiters
from projections.disputes import eligible
from projections.hearing import DisputeStatus
from projections.listing import ListedGame
from projections.models import disputes, lobby
from projections.view import Person, person
from service.paging import Position, cut
from service.people.directory import Directory
from service.play.lists import with_names


class QueueFilter(Struct, frozen=True):
    status: Annotated[DisputeStatus | None, Meta(description="By default, `open` and `appealed`")] = None
    after: Annotated[Position, Meta(description="A page's `next`")] = 0
    limit: Annotated[int, Meta(ge=1, le=200)] = 50


class QueuedDispute(Struct, frozen=True):
    id: int
    game: ListedGame
    kind: DisputeKind
    seat: Seat
    opened: Instant
    status: DisputeStatus
    eligible_arbiters: int
    may_rule: Annotated[bool, Meta(description="False if you played in the game or have ruled on this")]
    opened_by: Annotated[Person | None, Meta(description="The arbiter, in an arbiter's case")]


class Queue(Struct, frozen=True):
    disputes: list[QueuedDispute]
    next: str | None


async def read_queue(
    db: Database, directory: Directory, serving: Arbiters, arbiter: PlayerId, wanted: QueueFilter
) -> Queue:
    statuses: list[DisputeStatus] = [wanted.status] if wanted.status else ["open", "appealed"]
    found = await disputes.page(db, statuses, wanted.after, wanted.limit + 1)
    rows, following = cut(found, wanted.limit, lambda row: row.position)
    games = await lobby.find(db, {row.game for row in rows})
    shown = [row for row in rows if row.game in games]
    listed = await with_names(directory, [games[row.game].listing for row in shown])
    names = await directory.names({row.opened_by for row in shown if row.opened_by})
    queued = []
    for row, game in zip(shown, listed, strict=True):
        could_rule = eligible(serving, games[row.game].listing.players, row.ruled_by)
        facts = row.kind, row.seat, row.opened, row.status
        may_rule = arbiter in could_rule and row.status != "withdrawn"
        opener = person(row.opened_by, names) if row.opened_by else None
        queued.append(QueuedDispute(row.dispute, game, *facts, len(could_rule), may_rule, opener))
    return Queue(queued, following)
