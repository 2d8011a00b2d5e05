"""Runs leagues: takes their commands, starts their seasons, and shows them."""

from msgspec import Struct
from msgspec.structs import asdict

from events.event import PlayerId
from events.instant import later, seconds_between
from games.league import seasons
from games.league.commands import Command, Reschedule
from games.league.refusals import SeasonUnfinished, WrongSeason
from games.league.state import League
from games.signing import Signing
from games.tournament.organisers import require_organiser
from projections.league.seasons import PlayedSeason
from projections.league.view import FoundLeague, LeaguePart, LeagueView
from projections.stream_kinds import LEAGUE, TOURNAMENT
from projections.tournament.erasure import Bequest
from service.disputes.arbiters import ArbitersOffice
from service.feature import Caller, Feature
from service.jobs import Jobs
from service.leagues.commands import LeagueCommands
from service.leagues.director import POLL_SECONDS, LeagueDirector
from service.leagues.erasure import LeagueErasure
from service.leagues.organiser_tools import LeagueTools
from service.leagues.requests import NewLeague, founding
from service.leagues.views import LeagueViews
from service.log.journal import Stored
from service.play.new_games import NewGames
from service.site import Site
from service.tournaments.appointments import Appointments
from service.tournaments.commands import TournamentCommands
from service.tournaments.erasure import ALL


class ReceiptedLeague(LeagueView, frozen=True, kw_only=True):
    receipt: str


class LeaguesExport(Struct, frozen=True):
    leagues: list[FoundLeague]
    seasons: list[PlayedSeason]


class Leagues(Feature):
    export_type = LeaguesExport

    def __init__(self, site: Site) -> None:
        journal, tournaments = site.journal(LEAGUE), site.journal(TOURNAMENT)
        self._journal = journal
        self._follower = site.follower
        self.commands = LeagueCommands(journal, site.pool, site.lexicon, site.limits, site.clock)
        self._new_games = NewGames(site.pool, site.lexicon)
        in_divisions = TournamentCommands(tournaments, site.pool, site.lexicon, site.limits, site.clock)
        divisions = Appointments(in_divisions, tournaments, site.pool, self._new_games)
        self._erasure = LeagueErasure(site.pool, self.commands, site.directory)
        self.tools = LeagueTools(self.commands, divisions, journal, site.pool, self._new_games)
        self.director = LeagueDirector(journal, tournaments, site.games, site.pool, site.lexicon, site.clock)
        self.views = LeagueViews(
            journal, tournaments, site.pool, site.follower, site.directory, site.records, site.clock
        )

    def start(self, jobs: Jobs) -> None:
        jobs.every(POLL_SECONDS, self.director.poll)

    async def found(self, stream: str, organiser: PlayerId, wanted: NewLeague) -> ReceiptedLeague:
        command = await founding(self._new_games, organiser, wanted)
        return await self.receipted(await self.commands.begin(stream, command, seasons.found))

    async def submit(self, stream: str, command: Command, signing: Signing | None = None) -> ReceiptedLeague:
        return await self.receipted(await self.commands.submit(stream, command, signing))

    async def reschedule(self, stream: str, command: Reschedule) -> ReceiptedLeague:
        """Refuses dates that would be half gone before the season under way has ended."""
        league = (await self._journal.current(stream)).state
        require_organiser(league, command.by)
        halfway = later(command.starts, seconds_between(command.starts, command.ends) / 2)
        is_too_soon = league.latest and command.starts < halfway < league.latest.ends
        if is_too_soon and not await self.views.tables_are_final(league):
            raise SeasonUnfinished
        return await self.submit(stream, command)

    async def start_season(self, stream: str, by: PlayerId, season: int) -> ReceiptedLeague:
        try:
            stored = await self.director.start_now(stream, by, season)
        except WrongSeason:
            if (earlier := await self.commands.start_of(stream, season)) is None:
                raise
            stored = earlier
        await self.director.advance(stream)
        return await self.receipted(stored)

    async def own_part(self, stream: str, player: PlayerId, arbiters: ArbitersOffice) -> LeaguePart:
        part, league = await self.views.own_part(stream, player), (await self._journal.recent(stream)).state
        if await self.tools.appointments.may_replace_organiser(league, player, arbiters):
            part.may.append("replace_organiser")
        return part

    async def receipted(self, stored: Stored[League]) -> ReceiptedLeague:
        view = await self.views.view(stored.folded.head.stream)
        return ReceiptedLeague(**asdict(view), receipt=stored.receipt)

    async def export(self, caller: Caller) -> LeaguesExport:
        found, _ = await self.views.page(caller.player.id, None, ALL)
        return LeaguesExport(found, await self.views.seasons_of(caller.player.id))

    async def bequests(self, player: PlayerId) -> list[Bequest]:
        await self._follower.settle("leagues")
        return await self._erasure.foretell(player)

    async def shared_texts(self, player: PlayerId) -> list[str]:
        return await self._erasure.shared_texts(player)

    async def erase(self, player: PlayerId) -> None:
        await self._erasure.carry_out(player)
