"""Runs leagues: takes their commands, starts their seasons, and shows them."""

from contextlib import suppress

from msgspec import Struct
from msgspec.structs import asdict

from events.event import PlayerId
from games.league.commands import Command
from games.league.refusals import WrongSeason
from games.league.state import League
from games.refusals import Refusal
from games.signing import Signing
from games.tournament.commands import Appoint, Remove
from projections.league.seasons import PlayedSeason
from projections.league.view import FoundLeague, LeagueView
from projections.models import leagues
from projections.stream_kinds import LEAGUE, TOURNAMENT
from service.feature import Caller, Feature
from service.jobs import Jobs
from service.leagues.commands import LeagueCommands
from service.leagues.director import POLL_SECONDS, LeagueDirector
from service.leagues.organiser_tools import LeagueTools
from service.leagues.requests import NewLeague, founding
from service.leagues.views import LeagueViews
from service.log.journal import Stored
from service.play.new_games import NewGames
from service.site import Site
from service.tournaments.commands import TournamentCommands
from service.tournaments.feature import ALL


class ReceiptedLeague(LeagueView, frozen=True, kw_only=True):
    receipt: str


class LeaguesExport(Struct, frozen=True):
    leagues: list[FoundLeague]
    seasons: list[PlayedSeason]


class Leagues(Feature):
    export_type = LeaguesExport

    def __init__(self, site: Site) -> None:
        journal, tournaments = site.journal(LEAGUE), site.journal(TOURNAMENT)
        divisions = TournamentCommands(tournaments, site.pool, site.lexicon, site.limits, site.clock)
        self._pool = site.pool
        self.commands = LeagueCommands(journal, site.pool, site.lexicon, site.limits, site.clock)
        self._new_games = NewGames(site.pool, site.lexicon)
        self.tools = LeagueTools(self.commands, divisions, journal, site.pool, self._new_games)
        self.director = LeagueDirector(journal, tournaments, site.games, site.pool, site.clock)
        self.views = LeagueViews(journal, site.pool, site.follower, site.directory, site.records, site.clock)

    def start(self, jobs: Jobs) -> None:
        jobs.every(POLL_SECONDS, self.director.poll)

    async def found(self, stream: str, organiser: PlayerId, wanted: NewLeague) -> ReceiptedLeague:
        command = await founding(self._new_games, organiser, wanted)
        return await self.receipted(await self.commands.found(stream, command))

    async def submit(self, stream: str, command: Command, signing: Signing | None = None) -> ReceiptedLeague:
        return await self.receipted(await self.commands.submit(stream, command, signing))

    async def start_season(self, stream: str, by: PlayerId, season: int) -> ReceiptedLeague:
        try:
            stored = await self.director.start_now(stream, by, season)
        except WrongSeason:
            if (earlier := await self.commands.start_of(stream, season)) is None:
                raise
            stored = earlier
        await self.director.advance(stream)
        return await self.receipted(stored)

    async def receipted(self, stored: Stored[League]) -> ReceiptedLeague:
        view = await self.views.view(stored.folded.head.stream)
        return ReceiptedLeague(**asdict(view), receipt=stored.receipt)

    async def export(self, caller: Caller) -> LeaguesExport:
        found, _ = await self.views.page(caller.player.id, None, ALL)
        return LeaguesExport(found, await self.views.seasons_of(caller.player.id))

    async def erase(self, player: PlayerId) -> None:
        """The first co-organiser takes over. With none, the league runs on by itself."""
        for _, stream, league in await leagues.page(self._pool, player=player, before=None, limit=ALL):
            others = tuple(who for who in league.organisers if who != player)
            with suppress(Refusal):
                if league.coming and player in league.coming.members:
                    await self.commands.submit(stream, Remove(None, player))
            with suppress(Refusal):
                if others and player in league.organisers:
                    await self.commands.submit(stream, Appoint(None, others[0], others[1:]))
