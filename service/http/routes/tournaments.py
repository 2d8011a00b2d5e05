"""Organising, entering and following tournaments."""

from aiohttp import web
from msgspec import Struct

from events.instant import HOUR, MINUTE
from games.tournament.commands import CallOff, Enter, Schedule, Start, Withdraw
from projections.record import Record
from projections.tournament.rights import OwnPart
from projections.tournament.spreadsheet import standings_csv
from projections.tournament.view import FoundTournament, TournamentView
from projections.view import Person
from service.disputes.feature import Arbitration
from service.http.requests import BadBody
from service.http.routes.history import RecordParts
from service.http.routes.seats import Joining, id_for_new
from service.http.routing import Routes
from service.limits import Rate
from service.play.feature import Gameplay
from service.play.lists import GameFilter
from service.tournaments import requests
from service.tournaments.extensions import ExtendedGame
from service.tournaments.feature import ReceiptedTournament, Tournaments

BULK_SECONDS = 60  # for a request that may append to each of a tournament's games

ROUTES = Routes("Tournaments")

NEW_TOURNAMENTS = Rate("new tournaments", 60, HOUR)
CHANGES = Rate("changes to tournaments", 600, HOUR)
READS = Rate("readings of tournaments", 3000, MINUTE)


class TournamentPage(Struct, frozen=True):
    tournaments: list[FoundTournament]
    next: str | None


class ExtendedGames(Struct, frozen=True):
    extended: list[ExtendedGame]


@ROUTES.get("/tournaments", rate=READS)
async def list_tournaments(play: Gameplay, tournaments: Tournaments, query: GameFilter) -> TournamentPage:
    """Tournaments, newest first. A player's are those that they organise, are in or are invited to."""
    player = await play.lists.player_called(query.player)
    page = await tournaments.views.page(
        query.status, player, query.after, query.limit, tournament=query.tournament, ruleset=query.ruleset
    )
    return TournamentPage(*page)


@ROUTES.post(
    "/tournaments",
    status=201,
    rate=NEW_TOURNAMENTS,
    headers={"Idempotency-Key": "Sending the same key again gives the same tournament and receipt"},
)
async def create_tournament(
    tournaments: Tournaments, request: web.Request, player: Person, body: requests.NewTournament
) -> ReceiptedTournament:
    """Create a tournament. Everyone who will play then joins it, its organiser too."""
    return await tournaments.organise(id_for_new("tournament", request, player), player.id, body)


@ROUTES.get("/tournaments/{tournament}", rate=READS)
async def tournament_view(tournaments: Tournaments, tournament: str) -> TournamentView:
    """A tournament with its entrants, rounds, standings and cross-table."""
    return await tournaments.views.view(tournament)


@ROUTES.get("/tournaments/{tournament}/me", rate=READS)
async def own_part_in_tournament(
    tournaments: Tournaments, arbitration: Arbitration, player: Person, tournament: str
) -> OwnPart:
    """Your part in a tournament, and what you may do there now."""
    return await tournaments.own_part(tournament, player.id, arbitration.arbiters)


@ROUTES.get("/tournaments/{tournament}/standings.csv", rate=READS, media_type="text/csv")
async def tournament_csv(tournaments: Tournaments, tournament: str) -> web.Response:
    """The standings and cross-table, for a spreadsheet."""
    view = await tournaments.views.view(tournament)
    saved_as = {"Content-Disposition": f'attachment; filename="standings-{view.id}.csv"'}
    return web.Response(body=standings_csv(view), content_type="text/csv", charset="utf-8", headers=saved_as)


@ROUTES.get("/tournaments/{tournament}/record", rate=READS)
async def tournament_record(tournaments: Tournaments, tournament: str, query: RecordParts) -> Record:
    """The record file, which `vortejo verify` checks without this server."""
    return await tournaments.views.record(tournament, witnessed=query.witnessed)


@ROUTES.post("/tournaments/{tournament}/join", rate=CHANGES)
async def join_tournament(
    tournaments: Tournaments, player: Person, tournament: str, body: Joining
) -> ReceiptedTournament:
    """Enter a tournament that has not started, or to which you were invited after the start."""
    return await tournaments.submit(tournament, Enter(player.id, body.given_entropy()), body.signed)


@ROUTES.post("/tournaments/{tournament}/withdraw", rate=CHANGES)
async def withdraw_from_tournament(
    tournaments: Tournaments,
    player: Person,
    tournament: str,
    body: requests.Withdrawing,
    unread: BadBody | None,
) -> ReceiptedTournament:
    """Leave a tournament. Unless your entry is locked, this surrenders your games in it that are in play.

    A tournament of format 1 ignores a body that it cannot read.
    """
    if unread and not await tournaments.has_first_format(tournament):
        raise unread
    return await tournaments.submit(tournament, Withdraw(player.id), body.signed)


@ROUTES.post("/tournaments/{tournament}/invite", rate=CHANGES)
async def invite_to_tournament(
    tournaments: Tournaments, player: Person, tournament: str, body: requests.Inviting
) -> ReceiptedTournament:
    """As an organiser, invite more players. In format 2, those invited after the start can enter late."""
    return await tournaments.invite(tournament, player.id, body.invited)


@ROUTES.post("/tournaments/{tournament}/schedule", rate=CHANGES)
async def schedule_tournament(
    tournaments: Tournaments, player: Person, tournament: str, body: requests.Scheduling
) -> ReceiptedTournament:
    """As an organiser, set, move or clear the start time."""
    return await tournaments.submit(tournament, Schedule(player.id, requests.start_time(body.starts)))


@ROUTES.post("/tournaments/{tournament}/start", rate=CHANGES, seconds=BULK_SECONDS)
async def start_tournament(tournaments: Tournaments, player: Person, tournament: str) -> ReceiptedTournament:
    """As an organiser, start now. The answer holds the first round."""
    return await tournaments.submit(tournament, Start(player.id))


@ROUTES.post("/tournaments/{tournament}/remove", rate=CHANGES)
async def remove_from_tournament(
    tournaments: Tournaments, player: Person, tournament: str, body: requests.Removing
) -> ReceiptedTournament:
    """As an organiser, remove an entrant or take back an invitation. Games in play go on."""
    return await tournaments.followed_up(await tournaments.tools.remove(tournament, player.id, body.player))


@ROUTES.post("/tournaments/{tournament}/cancel", rate=CHANGES)
async def cancel_tournament(tournaments: Tournaments, player: Person, tournament: str) -> ReceiptedTournament:
    """As the organiser, cancel it. No further round starts; games in play go on."""
    return await tournaments.submit(tournament, CallOff(player.id))


@ROUTES.post(
    "/tournaments/{tournament}/extend",
    seconds=BULK_SECONDS,
    rate=CHANGES,
    headers={"Idempotency-Key": "Sending the same request and key again extends no game twice"},
)
async def extend_tournament_games(
    tournaments: Tournaments, request: web.Request, player: Person, tournament: str, body: requests.Extending
) -> ExtendedGames:
    """As an organiser, move the deadline of one game in play, or of all."""
    key = request.headers.get("Idempotency-Key")
    return ExtendedGames(await tournaments.extend(tournament, player.id, body, key))
