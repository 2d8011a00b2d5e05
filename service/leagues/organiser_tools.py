"""Turns what a league's organisers ask about members, texts and each other into commands."""

from collections.abc import Sequence
from contextlib import suppress

from events.event import PlayerId
from events.store.database import Database
from games.league.commands import OrderNewcomers
from games.league.state import League
from games.refusals import Refusal
from games.tournament.commands import Invite, Remove
from games.tournament.organisers import require_organiser
from games.tournament.state import Tournament
from projections.league.view import named_in
from service.disputes.arbiters import ArbitersOffice
from service.leagues.commands import LeagueCommands
from service.log.journal import Journal, Stored, UnknownStream
from service.play.new_games import NewGames
from service.tournaments.appointments import Appointments
from service.tournaments.descriptions import describe
from service.tournaments.people import who_in
from service.tournaments.requests import Appointing


class LeagueTools:
    def __init__(
        self,
        commands: LeagueCommands,
        divisions: Appointments[Tournament],
        journal: Journal[League],
        db: Database,
        new_games: NewGames,
    ) -> None:
        self._commands = commands
        self._divisions = divisions
        self._journal = journal
        self._db = db
        self._new_games = new_games
        self.appointments = Appointments(commands, journal, db, new_games)

    async def invite(self, stream: str, by: PlayerId, names: Sequence[str]) -> Stored[League]:
        await self._run_by(stream, by)
        return await self._commands.submit(stream, Invite(by, await self._new_games.invited_ids(by, names)))

    async def remove(self, stream: str, by: PlayerId, player: str) -> Stored[League]:
        [who] = await self._ids(await self._run_by(stream, by), [player])
        return await self._commands.submit(stream, Remove(by, who))

    async def order(self, stream: str, by: PlayerId, players: Sequence[str]) -> Stored[League]:
        ordered = await self._ids(await self._run_by(stream, by), players)
        return await self._commands.submit(stream, OrderNewcomers(by, tuple(ordered)))

    async def describe(self, stream: str, by: PlayerId, typed: str) -> Stored[League]:
        return await describe(self._db, self._commands, stream, await self._run_by(stream, by), by, typed)

    async def appoint(
        self, stream: str, by: PlayerId, wanted: Appointing, arbiters: ArbitersOffice
    ) -> Stored[League]:
        """The latest season's divisions follow, as far as their own rules let them."""
        stored = await self.appointments.appoint(stream, by, wanted, arbiters)
        latest = stored.folded.state.latest
        for division in latest.divisions if latest else ():
            with suppress(Refusal, UnknownStream):
                await self._divisions.appoint(division.stream, by, wanted, arbiters)
        return stored

    async def _run_by(self, stream: str, organiser: PlayerId) -> League:
        league = (await self._journal.current(stream)).state
        require_organiser(league, organiser)
        return league

    async def _ids(self, league: League, names_or_ids: Sequence[str]) -> list[PlayerId]:
        known = named_in(league)
        return [await who_in(self._db, known, given) for given in names_or_ids]
