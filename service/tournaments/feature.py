"""Runs tournaments: takes their commands, starts their rounds, and shows them."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import asdict

from events.event import PlayerId
from events.formats import FIRST_FORMAT
from games.refusals import Refusal
from games.signing import Signing
from games.tournament.commands import CallOff, Command, Invite, Withdraw
from games.tournament.state import Tournament
from projections.models import tournaments
from projections.stream_kinds import TOURNAMENT
from projections.tournament.view import FoundTournament, TournamentView
from service.feature import Caller, Feature
from service.jobs import Jobs
from service.log.journal import Stored, UnknownStream
from service.play.new_games import NewGames
from service.site import Site
from service.tournaments.commands import TournamentCommands
from service.tournaments.director import POLL_SECONDS, Director
from service.tournaments.extensions import ExtendedGame, Extender
from service.tournaments.organiser_tools import OrganiserTools
from service.tournaments.pairing import RoundDecider
from service.tournaments.requests import Extending, NewTournament, organising
from service.tournaments.views import TournamentViews

ALL = 2**31  # as the limit of a page


class ReceiptedTournament(TournamentView, frozen=True, kw_only=True):
    receipt: str


class TournamentsExport(Struct, frozen=True):
    tournaments: list[FoundTournament]


class Tournaments(Feature):
    export_type = TournamentsExport

    def __init__(self, site: Site) -> None:
        self._pool = site.pool
        self._journal = site.journal(TOURNAMENT)
        self._round_decider = RoundDecider()
        self._commands = TournamentCommands(self._journal, site.pool, site.lexicon, site.limits, site.clock)
        self._extender = Extender(site.pool, site.referee, site.signer, site.limits, site.bulk)
        self._new_games = NewGames(site.pool, site.lexicon)
        self.tools = OrganiserTools(
            self._commands, self._journal, site.games, site.pool, self._new_games, site.signer, site.clock
        )
        self.director = Director(
            self._journal, site.games, site.pool, site.referee, self._round_decider, site.bulk, site.clock
        )
        self.views = TournamentViews(
            self._journal, site.pool, site.follower, site.directory, site.records, site.clock
        )

    def start(self, jobs: Jobs) -> None:
        jobs.every(POLL_SECONDS, self.director.poll)

    async def stop(self) -> None:
        await self._round_decider.close()

    async def organise(self, stream: str, organiser: PlayerId, wanted: NewTournament) -> ReceiptedTournament:
        command = await organising(self._new_games, organiser, wanted)
        return await self._receipted(await self._commands.organise(stream, command))

    async def submit(
        self, stream: str, command: Command, signing: Signing | None = None
    ) -> ReceiptedTournament:
        return await self.followed_up(await self._commands.submit(stream, command, signing))

    async def followed_up(self, stored: Stored[Tournament]) -> ReceiptedTournament:
        """The answer holds all that follows from a command, such as a first round."""
        await self.director.advance(stored.folded.head.stream)
        return await self._receipted(stored)

    async def has_first_format(self, stream: str) -> bool:
        with suppress(UnknownStream):
            return (await self._journal.recent(stream)).state.terms.format == FIRST_FORMAT
        return False

    async def invite(self, stream: str, organiser: PlayerId, names: Sequence[str]) -> ReceiptedTournament:
        guests = await self._new_games.invited_ids(organiser, names)
        return await self.submit(stream, Invite(organiser, guests))

    async def extend(
        self, stream: str, by: PlayerId, wanted: Extending, key: str | None
    ) -> list[ExtendedGame]:
        return await self._extender.extend((await self._journal.current(stream)).state, by, wanted, key)

    async def export(self, caller: Caller) -> TournamentsExport:
        found, _ = await self.views.page(None, caller.player.id, None, ALL)
        return TournamentsExport(found)

    async def erase(self, player: PlayerId) -> None:
        """One that has started runs on without its organiser. One that has not might wait for ever."""
        for status in "open", "playing":
            found = await tournaments.page(self._pool, status=status, player=player, before=None, limit=ALL)
            for _, stream, tournament in found:
                with suppress(Refusal):
                    if status == "open" and tournament.organiser == player:
                        await self._commands.submit(stream, CallOff(player))
                    elif player in tournament.active and player not in tournament.locks:
                        await self._commands.submit(stream, Withdraw(player))

    async def _receipted(self, stored: Stored[Tournament]) -> ReceiptedTournament:
        view = await self.views.view(stored.folded.head.stream)
        return ReceiptedTournament(**asdict(view), receipt=stored.receipt)
