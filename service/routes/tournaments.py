"""Organising, entering and following tournaments."""

from collections.abc import AsyncIterator

from aiohttp import web
from msgspec import Struct
from msgspec.structs import asdict

from events.event import PlayerId
from events.instant import HOUR, MINUTE
from games.deal import NO_ENTROPY
from games.tournament.commands import CallOff, Command, Enter, Invite, Remove, Schedule, Start, Withdraw
from games.tournament.state import Tournament
from projections.models import tournaments
from projections.record import Record
from projections.tournament.spreadsheet import standings_csv
from projections.tournament.view import FoundTournament, TournamentView, named_in
from projections.view import Person
from service.http.limits import Rate
from service.http.paging import cut
from service.http.routing import SITE, Routes
from service.ids import derived_id, new_id
from service.log.journal import Stored
from service.play.terms import invited_ids
from service.routes.lobby import GameFilter
from service.routes.seats import Joining
from service.site import Site
from service.tournaments import answers, requests
from service.tournaments.desk import Desk
from service.tournaments.director import POLL_SECONDS, Director
from service.tournaments.extensions import ExtendedGame, extend

ROUTES = Routes("Tournaments")
DESK = web.AppKey("tournament_desk", Desk)
DIRECTOR = web.AppKey("tournament_director", Director)

NEW_TOURNAMENTS = Rate("new tournaments", 60, HOUR)
CHANGES = Rate("changes to tournaments", 600, HOUR)
READS = Rate("readings of tournaments", 3000, MINUTE)


class TournamentPage(Struct, frozen=True):
    tournaments: list[FoundTournament]
    next: str | None


class ReceiptedTournament(TournamentView, frozen=True, kw_only=True):
    receipt: str


class ExtendedGames(Struct, frozen=True):
    extended: list[ExtendedGame]


@ROUTES.lifespan
async def direct(app: web.Application) -> AsyncIterator[None]:
    app[DESK] = Desk(app[SITE])
    app[DIRECTOR] = Director(app[SITE], app[DESK])
    app[SITE].jobs.every(POLL_SECONDS, app[DIRECTOR].poll)
    yield


@ROUTES.get("/tournaments", rate=READS)
async def list_tournaments(site: Site, query: GameFilter) -> TournamentPage:
    """Tournaments, newest first. A player's are those that they organise, are in or are invited to."""
    player = await query.player_id(site)
    await site.follower.settle()
    rows = await tournaments.page(
        site.pool, status=query.status, player=player, before=query.after, limit=query.limit + 1
    )
    shown, following = cut(rows, query.limit, lambda row: row[0])
    return TournamentPage(await answers.tournament_list(site, [row[1:] for row in shown], player), following)


@ROUTES.post(
    "/tournaments",
    status=201,
    rate=NEW_TOURNAMENTS,
    headers={"Idempotency-Key": "Sending the same key again gives the same tournament and receipt"},
)
async def create_tournament(
    site: Site, request: web.Request, player: Person, body: requests.NewTournament
) -> ReceiptedTournament:
    """Create a tournament. Everyone who will play then joins it, its organiser too."""
    key = request.headers.get("Idempotency-Key")
    stream = derived_id("tournament", player.id, ascii(key)) if key else new_id()
    command = await requests.organising(site, player.id, body)
    return await _receipted(request, await request.app[DESK].organise(stream, command))


@ROUTES.get("/tournaments/{tournament}", rate=READS)
async def tournament_view(site: Site, request: web.Request, tournament: str) -> TournamentView:
    """A tournament with its entrants, rounds, standings and cross-table."""
    return await answers.tournament_view(site, await request.app[DESK].journal.current(tournament))


@ROUTES.get("/tournaments/{tournament}/standings.csv", rate=READS, media_type="text/csv")
async def tournament_csv(site: Site, request: web.Request, tournament: str) -> web.Response:
    """The standings and cross-table, for a spreadsheet."""
    view = await tournament_view(site, request, tournament)
    saved_as = {"Content-Disposition": f'attachment; filename="standings-{view.id}.csv"'}
    return web.Response(body=standings_csv(view), content_type="text/csv", charset="utf-8", headers=saved_as)


@ROUTES.get("/tournaments/{tournament}/record", rate=READS)
async def tournament_record(site: Site, request: web.Request, tournament: str) -> Record:
    """The record file, which `vortejo verify` checks without this server."""
    return await answers.tournament_record(site, request.app[DESK].journal, tournament)


@ROUTES.post("/tournaments/{tournament}/join", rate=CHANGES)
async def join_tournament(
    request: web.Request, player: Person, tournament: str, body: Joining
) -> ReceiptedTournament:
    """Enter a tournament that has not started."""
    entropy = NO_ENTROPY if body.entropy is None else body.entropy.lower()
    return await _submit(request, tournament, Enter(player.id, entropy))


@ROUTES.post("/tournaments/{tournament}/withdraw", rate=CHANGES)
async def withdraw_from_tournament(
    request: web.Request, player: Person, tournament: str
) -> ReceiptedTournament:
    """Leave a tournament. This surrenders each of your games in it that is in play."""
    return await _submit(request, tournament, Withdraw(player.id))


@ROUTES.post("/tournaments/{tournament}/invite", rate=CHANGES)
async def invite_to_tournament(
    site: Site, request: web.Request, player: Person, tournament: str, body: requests.Inviting
) -> ReceiptedTournament:
    """As the organiser, invite more players."""
    return await _submit(request, tournament, Invite(player.id, await invited_ids(site, body.invited)))


@ROUTES.post("/tournaments/{tournament}/schedule", rate=CHANGES)
async def schedule_tournament(
    request: web.Request, player: Person, tournament: str, body: requests.Scheduling
) -> ReceiptedTournament:
    """As the organiser, set, move or clear the start time."""
    return await _submit(request, tournament, Schedule(player.id, requests.start_time(body.starts)))


@ROUTES.post("/tournaments/{tournament}/start", rate=CHANGES)
async def start_tournament(request: web.Request, player: Person, tournament: str) -> ReceiptedTournament:
    """As the organiser, start now. The answer holds the first round."""
    return await _submit(request, tournament, Start(player.id))


@ROUTES.post("/tournaments/{tournament}/remove", rate=CHANGES)
async def remove_from_tournament(
    site: Site, request: web.Request, player: Person, tournament: str, body: requests.Removing
) -> ReceiptedTournament:
    """As the organiser, remove an entrant or take back an invitation. Games in play go on."""
    who = PlayerId(body.player)
    if who not in named_in((await request.app[DESK].journal.current(tournament)).state):
        [who] = await invited_ids(site, (body.player,))
    return await _submit(request, tournament, Remove(player.id, who))


@ROUTES.post("/tournaments/{tournament}/cancel", rate=CHANGES)
async def cancel_tournament(request: web.Request, player: Person, tournament: str) -> ReceiptedTournament:
    """As the organiser, cancel it. No further round starts; games in play go on."""
    return await _submit(request, tournament, CallOff(player.id))


@ROUTES.post(
    "/tournaments/{tournament}/extend",
    rate=CHANGES,
    headers={"Idempotency-Key": "Sending the same request and key again extends no game twice"},
)
async def extend_tournament_games(
    site: Site, request: web.Request, player: Person, tournament: str, body: requests.Extending
) -> ExtendedGames:
    """As the organiser, move the deadline of one game in play, or of all."""
    state = (await request.app[DESK].journal.current(tournament)).state
    return ExtendedGames(await extend(site, state, player.id, body, request.headers.get("Idempotency-Key")))


async def _submit(request: web.Request, tournament: str, command: Command) -> ReceiptedTournament:
    stored = await request.app[DESK].submit(tournament, command)
    await request.app[DIRECTOR].advance(tournament)
    return await _receipted(request, stored)


async def _receipted(request: web.Request, stored: Stored[Tournament]) -> ReceiptedTournament:
    view = await tournament_view(request.app[SITE], request, stored.folded.head.stream)
    return ReceiptedTournament(**asdict(view), receipt=stored.receipt)
