"""Who the arbiters are, the proof of it, and their queue."""

from typing import Annotated

from msgspec import Meta, Raw, Struct

from events.arbiters import ARBITERS_STREAM, ArbiterGranted
from events.entry import entry_json, read_entry
from events.game import DisputeKind, Seat
from events.instant import Instant
from games.arbiters import require_arbiter
from projections.disputes import DisputeStatus, eligible
from projections.listing import ListedGame
from projections.models import disputes, lobby
from projections.record import Record
from projections.view import Person, person
from service.disputes import arbiters
from service.http.paging import Position, cut
from service.http.routing import Routes
from service.log.records import record
from service.routes.lobby import with_names
from service.site import Site

ROUTES = Routes("Disputes")


class ArbiterList(Struct, frozen=True):
    arbiters: list[Person]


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


class Queue(Struct, frozen=True):
    disputes: list[QueuedDispute]
    next: str | None


@ROUTES.get("/arbiters")
async def list_arbiters(site: Site) -> ArbiterList:
    """Who may rule on disputes now."""
    serving = await arbiters.serving(site)
    names = await site.directory.names(serving)
    return ArbiterList(sorted((person(each, names) for each in serving), key=lambda each: each.name))


@ROUTES.get("/arbiters/record")
async def arbiters_record(site: Site) -> Record:
    """Every grant and revocation, as a record file. There is none before the first grant."""
    entries = await arbiters.journal(site).entries(ARBITERS_STREAM)
    events = [read_entry(entry).event for entry in entries]
    granted = [event.player for event in events if isinstance(event, ArbiterGranted)]
    known = await site.directory.names(granted)
    names = {str(player): person(player, known).name for player in granted}
    shown = [Raw(entry_json(entry, opened=False)) for entry in entries]
    return await record(site.pool, site.signer, ARBITERS_STREAM, entries[-1], shown, names)


@ROUTES.get("/disputes")
async def dispute_queue(site: Site, player: Person, query: QueueFilter) -> Queue:
    """For arbiters: the disputes that wait for a ruling, oldest first."""
    serving = await arbiters.serving(site)
    require_arbiter(serving, player.id)
    await site.follower.settle()
    statuses: list[DisputeStatus] = [query.status] if query.status else ["open", "appealed"]
    found = await disputes.page(site.pool, statuses, query.after, query.limit + 1)
    rows, following = cut(found, query.limit, lambda row: row.position)
    games = await lobby.find(site.pool, {row.game for row in rows})
    shown = [row for row in rows if row.game in games]
    listed = await with_names(site, [games[row.game].listing for row in shown])
    queued = []
    for row, game in zip(shown, listed, strict=True):
        could_rule = eligible(serving, games[row.game].listing.players, row.ruled_by)
        facts = row.kind, row.seat, row.opened, row.status
        queued.append(QueuedDispute(row.dispute, game, *facts, len(could_rule), player.id in could_rule))
    return Queue(queued, following)
