"""Turns what a league's organisers ask about members, texts and each other into commands."""

from collections.abc import Sequence
from contextlib import suppress

from events.event import PlayerId
from events.store.database import Database
from events.store.texts import drop_text, read_texts
from games.league.commands import OrderNewcomers
from games.league.decide import require_organiser
from games.league.state import League
from games.refusals import Refusal
from games.tournament.commands import Appoint, Describe, Invite, Remove
from projections.league.view import named_in
from service.leagues.commands import LeagueCommands
from service.log.journal import Journal, Stored, UnknownStream
from service.log.texts import clean_text, storing_text
from service.people.directory import find_player
from service.play.new_games import NewGames, UnknownPlayer
from service.tournaments.commands import TournamentCommands
from service.tournaments.requests import Appointing


class LeagueTools:
    def __init__(
        self,
        commands: LeagueCommands,
        divisions: TournamentCommands,
        journal: Journal[League],
        db: Database,
        new_games: NewGames,
    ) -> None:
        self._commands = commands
        self._divisions = divisions
        self._journal = journal
        self._db = db
        self._new_games = new_games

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
        """The text that it replaces is deleted, unless the league began with it or it has been reported."""
        league = await self._run_by(stream, by)
        present = league.description
        kept = await read_texts(self._db, [present] if present else [])
        if not typed.strip():
            stored = await self._commands.submit(stream, Describe(by, None))
        elif [free.text for free in kept.values()] == [clean_text("description", typed)]:
            return await self._commands.submit(stream, Describe(by, present))
        else:
            async with storing_text(self._db, "description", typed, by) as description:
                stored = await self._commands.submit(stream, Describe(by, description))
        if present and present != league.terms.description:
            await drop_text(self._db, present)
        return stored

    async def appoint(self, stream: str, by: PlayerId, wanted: Appointing) -> Stored[League]:
        """Whoever hands over stays on as a co-organiser, unless they also remove themselves."""
        league = await self._run_by(stream, by)
        [organiser] = (
            await self._new_games.invited_ids(by, [wanted.hand_to]) if wanted.hand_to else [league.organiser]
        )
        added, removed = (
            await self._new_games.invited_ids(by, wanted.add),
            await self._ids(league, wanted.remove),
        )
        staying = tuple(it for it in (*league.organisers, *added) if it not in removed)
        return await self.change_organisers(stream, Appoint(by, organiser, staying))

    async def change_organisers(self, stream: str, command: Appoint) -> Stored[League]:
        """The latest season's divisions follow, as far as their own rules let them."""
        stored = await self._commands.submit(stream, command)
        latest = stored.folded.state.latest
        for division in latest.divisions if latest else ():
            with suppress(Refusal, UnknownStream):
                await self._divisions.submit(division.stream, command)
        return stored

    async def _run_by(self, stream: str, organiser: PlayerId) -> League:
        league = (await self._journal.current(stream)).state
        require_organiser(league, organiser)
        return league

    async def _ids(self, league: League, names_or_ids: Sequence[str]) -> list[PlayerId]:
        known, ids = named_in(league), []
        for given in names_or_ids:
            if given in known:
                ids.append(PlayerId(given))
            elif named := await find_player(self._db, given):
                ids.append(named.id)
            else:
                raise UnknownPlayer(name=given)
        return ids
