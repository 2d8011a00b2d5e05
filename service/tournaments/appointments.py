"""Changes who organises a tournament, at the word of an organiser or, with none left, of an arbiter."""

from events.event import PlayerId, find_event
from events.formats import SIGNED_FORMAT
from events.store.database import Database
from events.tournament import OrganisersChanged
from games.refusals import require_format
from games.tournament.commands import Appoint
from games.tournament.organisers import require_in_charge
from games.tournament.refusals import NoSuccession, NotOrganiser
from games.tournament.state import Tournament
from service.disputes.arbiters import ArbitersOffice
from service.log.journal import Journal, Stored
from service.play.new_games import NewGames
from service.tournaments.commands import TournamentCommands
from service.tournaments.people import who_in
from service.tournaments.requests import Appointing


class Appointments:
    def __init__(
        self, commands: TournamentCommands, journal: Journal[Tournament], db: Database, new_games: NewGames
    ) -> None:
        self._commands = commands
        self._journal = journal
        self._db = db
        self._new_games = new_games

    async def appoint(
        self, stream: str, by: PlayerId, wanted: Appointing, arbiters: ArbitersOffice
    ) -> Stored[Tournament]:
        """Whoever hands over stays on as a co-organiser, unless they also remove themselves."""
        before = (await self._journal.current(stream)).state
        if by not in before.organisers:
            return await self._appoint_from_outside(stream, before, by, wanted, arbiters)
        require_format("Changing the organisers", before.terms.format, SIGNED_FORMAT)
        heirs = await self._new_games.invited_ids(by, [wanted.hand_to] if wanted.hand_to else [])
        added = await self._new_games.invited_ids(by, wanted.add)
        removed = [await who_in(self._db, before, player) for player in wanted.remove]

        def appointing(tournament: Tournament) -> Appoint:
            organiser = heirs[0] if heirs else tournament.organiser
            if organiser in removed:
                require_in_charge(tournament, by)
                raise NoSuccession
            staying = (it for it in (*tournament.organisers, *added) if it not in removed)
            return Appoint(by, organiser, tuple(staying))

        return await self._commands.submit_as_it_stands(stream, appointing)

    async def may_replace_organiser(
        self, tournament: Tournament, player: PlayerId, arbiters: ArbitersOffice
    ) -> bool:
        if tournament.terms.format < SIGNED_FORMAT or player in (*tournament.order, *tournament.organisers):
            return False
        is_attended = await self._db.fetchval(
            "SELECT EXISTS (SELECT FROM players WHERE id = ANY($1::text[]))", tournament.organisers
        )
        return not is_attended and player in await arbiters.appointed()

    async def _appoint_from_outside(
        self, stream: str, seen: Tournament, by: PlayerId, wanted: Appointing, arbiters: ArbitersOffice
    ) -> Stored[Tournament]:
        """An arbiter can name an organiser where none is left."""
        if not await self.may_replace_organiser(seen, by, arbiters):
            return await self._repeated(stream, seen, by, wanted)
        if not wanted.hand_to or wanted.add:
            raise NoSuccession
        [heir] = await self._new_games.invited_ids(by, [wanted.hand_to])

        def replacing(tournament: Tournament) -> Appoint:
            if tournament.organisers != seen.organisers:
                raise NotOrganiser
            return Appoint(None, heir, (), by)

        async with arbiters.sitting(by):
            return await self._commands.submit_as_it_stands(stream, replacing)

    async def _repeated(
        self, stream: str, seen: Tournament, by: PlayerId, wanted: Appointing
    ) -> Stored[Tournament]:
        """Someone who has stepped down, or an arbiter who has chosen, may have lost the answer."""
        earlier = await self._commands.last_appointment(stream, by) if seen.successor else None
        if earlier is None or not (change := find_event(earlier.events, OrganisersChanged)):
            raise NotOrganiser
        heir = wanted.hand_to and await who_in(self._db, seen, wanted.hand_to)
        removed = [await who_in(self._db, seen, player) for player in wanted.remove]
        is_same = heir if change.arbiter else by in removed
        if not is_same or heir not in (None, change.organiser):
            raise NotOrganiser
        return earlier
