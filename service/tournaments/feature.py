"""Runs tournaments: takes their commands, starts their rounds, and shows them."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import asdict

from events.event import PlayerId
from events.formats import FIRST_FORMAT
from games.signing import Signing
from games.tournament.commands import Command, Invite
from games.tournament.organising import create
from games.tournament.state import Tournament
from projections.stream_kinds import TOURNAMENT
from projections.tournament.erasure import Bequest
from projections.tournament.rights import OwnPart
from projections.tournament.view import FoundTournament, TournamentView
from service.declines import ask_again
from service.disputes.arbiters import ArbitersOffice
from service.feature import Caller, Feature
from service.jobs import Jobs
from service.log.journal import Stored, UnknownStream
from service.play.new_games import NewGames
from service.site import Site
from service.tournaments.appointments import Appointments
from service.tournaments.commands import TournamentCommands
from service.tournaments.director import POLL_SECONDS, Director
from service.tournaments.erasure import ALL, OrganiserErasure
from service.tournaments.extensions import ExtendedGame, Extender
from service.tournaments.organiser_tools import OrganiserTools
from service.tournaments.pairing import RoundDecider
from service.tournaments.requests import Extending, NewTournament, organising
from service.tournaments.views import TournamentViews


class ReceiptedTournament(TournamentView, frozen=True, kw_only=True):
    receipt: str


class TournamentsExport(Struct, frozen=True):
    tournaments: list[FoundTournament]


class Tournaments(Feature):
    export_type = TournamentsExport

    def __init__(self, site: Site) -> None:
        self._follower = site.follower
        self._pool = site.pool
        self._journal = site.journal(TOURNAMENT)
        self._round_decider = RoundDecider()
        self._commands = TournamentCommands(self._journal, site.pool, site.lexicon, site.limits, site.clock)
        self._extender = Extender(site.pool, site.referee, site.signer, site.limits, site.bulk)
        self._new_games = NewGames(site.pool, site.lexicon)
        self.tools = OrganiserTools(
            self._commands, self._journal, site.games, site.pool, site.signer, site.clock
        )
        self.appointments = Appointments(self._commands, self._journal, site.pool, self._new_games)
        self._erasure = OrganiserErasure(site.pool, self._commands, site.directory)
        self.director = Director(
            self._journal,
            site.games,
            site.pool,
            site.referee,
            site.forgiveness,
            self._round_decider,
            site.bulk,
            site.clock,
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
        return await self._receipted(await self._commands.begin(stream, command, create))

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
        stored = await self._commands.submit(stream, Invite(organiser, guests))
        await ask_again(self._pool, stream, guests)
        return await self.followed_up(stored)

    async def extend(
        self, stream: str, by: PlayerId, wanted: Extending, key: str | None
    ) -> list[ExtendedGame]:
        return await self._extender.extend((await self._journal.current(stream)).state, by, wanted, key)

    async def own_part(self, stream: str, player: PlayerId, arbiters: ArbitersOffice) -> OwnPart:
        part = await self.views.own_part(stream, player)
        if await self.appointments.may_replace_organiser(
            (await self._journal.recent(stream)).state, player, arbiters
        ):
            part.may.append("replace_organiser")
        return part

    async def export(self, caller: Caller) -> TournamentsExport:
        found, _ = await self.views.page(None, caller.player.id, None, ALL)
        return TournamentsExport(found)

    async def bequests(self, player: PlayerId) -> list[Bequest]:
        await self._follower.settle("tournaments")
        return await self._erasure.foretell(player)

    async def shared_texts(self, player: PlayerId) -> list[str]:
        return await self._erasure.shared_texts(player)

    async def erase(self, player: PlayerId) -> None:
        await self._erasure.carry_out(player)

    async def _receipted(self, stored: Stored[Tournament]) -> ReceiptedTournament:
        view = await self.views.view(stored.folded.head.stream)
        return ReceiptedTournament(**asdict(view), receipt=stored.receipt)
