"""Changes who organises a tournament or a league, for an organiser or, with none left, an arbiter."""

from collections.abc import Callable, Sequence
from typing import Generic, Protocol, TypeVar

from events.entry import Entry, read_event
from events.event import PlayerId
from events.formats import SIGNED_FORMAT
from events.league import LeagueReorganised
from events.store.database import Database
from events.tournament import OrganisersChanged
from games.refusals import require_format
from games.tournament.commands import Appoint, Describe
from games.tournament.organisers import Organised, not_organiser, require_in_charge
from games.tournament.refusals import NoSuccession
from service.disputes.arbiters import ArbitersOffice
from service.log.journal import Journal, Stored
from service.log.retries import append_holding
from service.play.new_games import NewGames
from service.tournaments.people import who_in
from service.tournaments.requests import Appointing

Change = OrganisersChanged | LeagueReorganised
State = TypeVar("State", bound=Organised)


class Submitter(Protocol[State]):
    async def submit_as_it_stands(
        self, stream: str, command_for: Callable[[State], Appoint | Describe]
    ) -> Stored[State]: ...


class Appointments(Generic[State]):
    def __init__(
        self, commands: Submitter[State], journal: Journal[State], db: Database, new_games: NewGames
    ) -> None:
        self._commands = commands
        self._journal = journal
        self._db = db
        self._new_games = new_games

    async def appoint(
        self, stream: str, by: PlayerId, wanted: Appointing, arbiters: ArbitersOffice
    ) -> Stored[State]:
        """Whoever hands over stays on as a co-organiser, unless they also remove themselves."""
        before = (await self._journal.current(stream)).state
        if by not in before.organisers:
            return await self._appoint_from_outside(stream, before, by, wanted, arbiters)
        require_format("Changing the organisers", before.terms.format, SIGNED_FORMAT)
        heirs = await self._new_games.invited_ids(by, [wanted.hand_to] if wanted.hand_to else [])
        added = await self._new_games.invited_ids(by, wanted.add)
        removed = [await who_in(self._db, before.organisers, player) for player in wanted.remove]

        def appointing(state: State) -> Appoint:
            organiser = heirs[0] if heirs else state.organiser
            if organiser in removed:
                require_in_charge(state, by)
                raise NoSuccession
            staying = (it for it in (*state.organisers, *added) if it not in removed)
            return Appoint(by, organiser, tuple(staying))

        return await self._commands.submit_as_it_stands(stream, appointing)

    async def may_replace_organiser(self, state: State, player: PlayerId, arbiters: ArbitersOffice) -> bool:
        if state.terms.format < SIGNED_FORMAT or player in (*state.players, *state.organisers):
            return False
        is_attended = await self._db.fetchval(
            "SELECT EXISTS (SELECT FROM players WHERE id = ANY($1::text[]))", state.organisers
        )
        return not is_attended and player in await arbiters.appointed()

    async def _appoint_from_outside(
        self, stream: str, seen: State, by: PlayerId, wanted: Appointing, arbiters: ArbitersOffice
    ) -> Stored[State]:
        """An arbiter can name an organiser where none is left."""
        if not await self.may_replace_organiser(seen, by, arbiters):
            return await self._repeated(stream, seen, by, wanted)
        if not wanted.hand_to or wanted.add:
            raise NoSuccession
        [heir] = await self._new_games.invited_ids(by, [wanted.hand_to])

        def replacing(state: State) -> Appoint:
            if state.organisers != seen.organisers:
                raise not_organiser(seen)
            return Appoint(None, heir, (), by)

        async with arbiters.sitting(by):
            return await self._commands.submit_as_it_stands(stream, replacing)

    async def _repeated(self, stream: str, seen: State, by: PlayerId, wanted: Appointing) -> Stored[State]:
        """Someone who has stepped down, or an arbiter who has chosen, may have lost the answer."""
        entries = await self._journal.entries(stream) if seen.successor else []
        if (found := _last_from_outside(entries, by)) is None:
            raise not_organiser(seen)
        seq, change = found
        heir = wanted.hand_to and await who_in(self._db, seen.organisers, wanted.hand_to)
        removed = [await who_in(self._db, seen.organisers, player) for player in wanted.remove]
        is_same = heir if change.arbiter else by in removed
        if not is_same or heir not in (None, change.organiser):
            raise not_organiser(seen)
        return await self._journal.recall(self._journal.fold(stream, entries), append_holding(entries, seq))


def _last_from_outside(entries: Sequence[Entry], player: PlayerId) -> tuple[int, Change] | None:
    """The event by which someone stepped down, or chose as an arbiter, if they have not organised since."""
    found = None
    for entry in entries:
        if isinstance(event := read_event(entry), Change):
            is_in = player in (event.organiser, *event.co_organisers)
            found = None if is_in else (entry.seq, event) if player in (event.by, event.arbiter) else found
    return found
