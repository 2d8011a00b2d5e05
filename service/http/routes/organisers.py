"""What the organisers of a tournament of format 2 can do besides."""

from aiohttp import web
from msgspec import Struct

from projections.tournament.erasure import Bequest
from projections.view import Person
from service.disputes.feature import Arbitration
from service.http.routes.tournaments import BULK_SECONDS, CHANGES, READS
from service.http.routing import Routes
from service.leagues.feature import Leagues
from service.tournaments import requests
from service.tournaments.feature import ReceiptedTournament, Tournaments

ROUTES = Routes("Tournaments")


class Bequests(Struct, frozen=True):
    tournaments: list[Bequest]
    leagues: list[Bequest]


@ROUTES.post(
    "/tournaments/{tournament}/time",
    rate=CHANGES,
    seconds=BULK_SECONDS,
    headers={"Idempotency-Key": "Sending the same request and key again gives no time twice"},
)
async def give_entrant_time(
    tournaments: Tournaments, request: web.Request, player: Person, tournament: str, body: requests.Granting
) -> ReceiptedTournament:
    """As an organiser, add to one entrant's bank in each of their games, in play or to come."""
    key = request.headers.get("Idempotency-Key")
    stored = await tournaments.tools.give_time(tournament, player.id, body.player, body.seconds, key)
    return await tournaments.followed_up(stored)


@ROUTES.post(
    "/tournaments/{tournament}/postpone",
    rate=CHANGES,
    headers={"Idempotency-Key": "Sending the same request and key again postpones nothing twice"},
)
async def postpone_time_limit(
    tournaments: Tournaments, request: web.Request, player: Person, tournament: str, body: requests.Postponing
) -> ReceiptedTournament:
    """As an organiser, move the tournament's end, and the time limit of each round under way, later."""
    key = request.headers.get("Idempotency-Key")
    return await tournaments.followed_up(
        await tournaments.tools.postpone(tournament, player.id, body.seconds, key)
    )


@ROUTES.post("/tournaments/{tournament}/disqualify", rate=CHANGES, seconds=BULK_SECONDS)
async def disqualify_entrant(
    tournaments: Tournaments, player: Person, tournament: str, body: requests.Disqualifying
) -> ReceiptedTournament:
    """As an organiser, annul an entrant's results in the standings. This cannot be undone."""
    stored = await tournaments.tools.disqualify(tournament, player.id, body.player, body.reason)
    return await tournaments.followed_up(stored)


@ROUTES.post("/tournaments/{tournament}/forfeit", rate=CHANGES, seconds=BULK_SECONDS)
async def count_forfeits(
    tournaments: Tournaments, player: Person, tournament: str, body: requests.Removing
) -> ReceiptedTournament:
    """As an organiser, count the unfinished games of an entrant who has left as lost, in the standings."""
    stored = await tournaments.tools.count_forfeits(tournament, player.id, body.player)
    return await tournaments.followed_up(stored)


@ROUTES.post("/tournaments/{tournament}/describe", rate=CHANGES)
async def describe_tournament(
    tournaments: Tournaments, player: Person, tournament: str, body: requests.Describing
) -> ReceiptedTournament:
    """As an organiser, replace the description."""
    return await tournaments.followed_up(
        await tournaments.tools.describe(tournament, player.id, body.description)
    )


@ROUTES.post("/tournaments/{tournament}/organisers", rate=CHANGES)
async def change_organisers(
    tournaments: Tournaments,
    arbitration: Arbitration,
    player: Person,
    tournament: str,
    body: requests.Appointing,
) -> ReceiptedTournament:
    """As the organiser, add or remove co-organisers, or hand over. A co-organiser can remove themselves.

    If every organiser's account has been erased, an arbiter can hand it over.
    """
    stored = await tournaments.appointments.appoint(tournament, player.id, body, arbitration.arbiters)
    return await tournaments.followed_up(stored)


@ROUTES.get("/me/erase/tournaments", rate=READS)
async def tournaments_at_erasure(tournaments: Tournaments, leagues: Leagues, player: Person) -> Bequests:
    """What erasing your account would do to each tournament and league that you organise or have named."""
    return Bequests(await tournaments.bequests(player.id), await leagues.bequests(player.id))
