"""Founding, joining, running and following leagues."""

from typing import Annotated

from aiohttp import web
from msgspec import Meta, Struct

from events.instant import HOUR, MINUTE
from games.tournament.commands import CallOff, Enter, Withdraw
from projections.league.seasons import PlayedSeason, SeasonView
from projections.league.view import FoundLeague, LeaguePart, LeagueView
from projections.record import Record
from projections.view import Person
from service.disputes.feature import Arbitration
from service.http.routes.history import RecordParts
from service.http.routes.seats import Joining, id_for_new
from service.http.routing import Routes
from service.leagues import requests
from service.leagues.feature import Leagues, ReceiptedLeague
from service.limits import Rate
from service.paging import After
from service.play.feature import Gameplay
from service.tournaments.requests import Appointing, Describing, Inviting, Removing, Withdrawing

ROUTES = Routes("Leagues")

NEW_LEAGUES = Rate("new leagues", 20, HOUR)
CHANGES = Rate("changes to leagues", 600, HOUR)
READS = Rate("readings of leagues", 3000, MINUTE)


class LeagueFilter(Struct, frozen=True):
    player: Annotated[str | None, Meta(description="A name or an id")] = None
    after: After = None
    limit: Annotated[int, Meta(ge=1, le=50)] = 50


class LeaguePage(Struct, frozen=True):
    leagues: list[FoundLeague]
    next: str | None


class PlayedSeasons(Struct, frozen=True):
    seasons: list[PlayedSeason]


@ROUTES.get("/leagues", rate=READS)
async def list_leagues(play: Gameplay, leagues: Leagues, query: LeagueFilter) -> LeaguePage:
    """Leagues, newest first. A player's are those that they organise, are invited to or have been in."""
    player = await play.lists.player_called(query.player)
    return LeaguePage(*await leagues.views.page(player, query.after, query.limit))


@ROUTES.post(
    "/leagues",
    status=201,
    rate=NEW_LEAGUES,
    headers={"Idempotency-Key": "Sending the same key again gives the same league and receipt"},
)
async def create_league(
    leagues: Leagues, request: web.Request, player: Person, body: requests.NewLeague
) -> ReceiptedLeague:
    """Found a league, and open the sign-up for its first season."""
    return await leagues.found(id_for_new("league", request, player), player.id, body)


@ROUTES.get("/leagues/{league}", rate=READS)
async def league_view(leagues: Leagues, league: str) -> LeagueView:
    """A league with its terms, and who has signed up for its next season."""
    return await leagues.views.view(league)


@ROUTES.get("/leagues/{league}/seasons/{season}", rate=READS)
async def league_season(leagues: Leagues, league: str, season: int) -> SeasonView:
    """The divisions of one season, with their standings, their zones and who moved."""
    return await leagues.views.season(league, season)


@ROUTES.get("/leagues/{league}/me", rate=READS)
async def own_part_in_league(
    leagues: Leagues, arbitration: Arbitration, player: Person, league: str
) -> LeaguePart:
    """What you may do in a league now."""
    return await leagues.own_part(league, player.id, arbitration.arbiters)


@ROUTES.get("/leagues/{league}/record", rate=READS)
async def league_record(leagues: Leagues, league: str, query: RecordParts) -> Record:
    """The record file, which `vortejo verify` checks without this server."""
    return await leagues.views.record(league, witnessed=query.witnessed)


@ROUTES.get("/players/{name}/seasons", rate=READS)
async def seasons_of_player(leagues: Leagues, name: str) -> PlayedSeasons:
    """The league seasons that a player has been in, latest first."""
    return PlayedSeasons(await leagues.views.seasons_of_named(name))


@ROUTES.post("/leagues/{league}/join", rate=CHANGES)
async def sign_up_for_season(leagues: Leagues, player: Person, league: str, body: Joining) -> ReceiptedLeague:
    """Sign up for the next season. Each season needs its own sign-up."""
    return await leagues.submit(league, Enter(player.id, body.given_entropy()), body.signed)


@ROUTES.post("/leagues/{league}/withdraw", rate=CHANGES)
async def withdraw_from_season(
    leagues: Leagues, player: Person, league: str, body: Withdrawing
) -> ReceiptedLeague:
    """Take back your sign-up for the next season. To leave one under way, withdraw from your division."""
    return await leagues.submit(league, Withdraw(player.id), body.signed)


@ROUTES.post("/leagues/{league}/invite", rate=CHANGES)
async def invite_to_league(leagues: Leagues, player: Person, league: str, body: Inviting) -> ReceiptedLeague:
    """As an organiser, invite players. An invitation lasts for every season, and lifts a removal."""
    return await leagues.receipted(await leagues.tools.invite(league, player.id, body.invited))


@ROUTES.post("/leagues/{league}/remove", rate=CHANGES)
async def remove_from_league(
    leagues: Leagues, player: Person, league: str, body: Removing
) -> ReceiptedLeague:
    """As an organiser, keep a player out of the coming seasons. One under way is not changed."""
    return await leagues.receipted(await leagues.tools.remove(league, player.id, body.player))


@ROUTES.post("/leagues/{league}/order", rate=CHANGES)
async def order_newcomers(
    leagues: Leagues, player: Person, league: str, body: requests.Ordering
) -> ReceiptedLeague:
    """As an organiser, rank the next season's newcomers. In the first season that is everyone."""
    return await leagues.receipted(await leagues.tools.order(league, player.id, body.players))


@ROUTES.post("/leagues/{league}/schedule", rate=CHANGES)
async def schedule_season(
    leagues: Leagues, player: Person, league: str, body: requests.Dating
) -> ReceiptedLeague:
    """As an organiser, move the next season's start and end."""
    return await leagues.reschedule(league, requests.rescheduling(player.id, body))


@ROUTES.post("/leagues/{league}/start", rate=CHANGES)
async def start_season(
    leagues: Leagues, player: Person, league: str, body: requests.Starting
) -> ReceiptedLeague:
    """As an organiser, start the next season now. That fixes the promotions."""
    return await leagues.start_season(league, player.id, body.season)


@ROUTES.post("/leagues/{league}/describe", rate=CHANGES)
async def describe_league(leagues: Leagues, player: Person, league: str, body: Describing) -> ReceiptedLeague:
    """As an organiser, replace the description."""
    return await leagues.receipted(await leagues.tools.describe(league, player.id, body.description))


@ROUTES.post("/leagues/{league}/organisers", rate=CHANGES)
async def change_league_organisers(
    leagues: Leagues, arbitration: Arbitration, player: Person, league: str, body: Appointing
) -> ReceiptedLeague:
    """As the organiser, add or remove co-organisers, or hand over. The present divisions follow.

    If every organiser's account has been erased, an arbiter can hand it over.
    """
    return await leagues.receipted(await leagues.tools.appoint(league, player.id, body, arbitration.arbiters))


@ROUTES.post("/leagues/{league}/close", rate=CHANGES)
async def close_league(leagues: Leagues, player: Person, league: str) -> ReceiptedLeague:
    """As the organiser, close the league for good. A season under way is played out."""
    return await leagues.submit(league, CallOff(player.id))
