"""Reads one game for one request: from the replica if it is finished, and otherwise from the primary."""

from msgspec import Raw, Struct
from msgspec.structs import replace

from events.entry import Entry, read_entry, read_event
from games.state import Game
from projections.as_stored import is_open_to_all, seated, shown_entries
from projections.gcg.export import export
from projections.gcg.transcript import Transcript
from projections.record import Record
from projections.stream_kinds import GAME
from projections.turns import Turn, turns
from projections.view import Names, Person, View, view
from service.database.replica import Copy, Replica
from service.log.journal import Folded, Journal
from service.log.records import Records
from service.people.directory import Directory
from service.play.admission import Admission
from service.play.views import entries_for, names_in, seat_of
from service.refusals import DamagedRecord


class Snapshot(Struct, frozen=True):
    """A game as it was when a request came. All that the request reads agrees with it."""

    now: Folded[Game]
    copy: Copy | None = None  # the replica's

    @property
    def last_seq(self) -> int:
        return self.now.head.seq


class Shown(Struct, frozen=True):
    entries: list[Raw]
    last_seq: int  # of the game


class GameReader:
    def __init__(
        self,
        replica: Replica | None,
        games: Journal[Game],
        directory: Directory,
        records: Records,
        admission: Admission,
    ) -> None:
        self._replica = replica
        self._games = games
        self._directory = directory
        self._records = records
        self._admission = admission

    async def snapshot(self, stream: str) -> Snapshot:
        copy = await self._finished_copy(stream)
        folded = self._games.fold_stored(copy.stored) if copy else await self._games.current(stream)
        if not folded.is_intact:
            raise self._games.damaged(stream)
        return Snapshot(folded, copy)

    async def view(self, game: Snapshot, viewer: Person | None, seq: int | None) -> View:
        """Now, or after the event `seq`. A game that is over shows every rack, at any `seq`."""
        now = then = game.now
        stream = now.head.stream
        if seq is not None and seq < game.last_seq:
            then = self._games.fold(stream, (await self._entries(game))[:seq])
        seat, names = seat_of(now.state, viewer), await self._names(game)
        shown = view(
            then.state, stream, then.created, names, seat, all_racks=now.state.is_over, head=then.head.hash
        )
        if then is not now or now.state.status != "open":
            return shown
        seating = await self._admission.open_seats(stream, now.state, viewer.id if viewer else None)
        return replace(shown, seating=seating)

    async def turns(self, game: Snapshot) -> list[Turn]:
        return turns(map(read_entry, await self._entries(game)))

    async def events(self, stream: str, viewer: Person | None, after: int) -> Shown:
        """Served however damaged they are."""
        copy = await self._finished_copy(stream)
        if after and not copy and (latest := await self._latest_events(stream, viewer, after)):
            return latest
        stored = copy.stored if copy else await self._games.stored(stream)
        return Shown(shown_entries(stored, GAME, viewer.id if viewer else None, after), stored.last_seq)

    async def record(
        self, stream: str, viewer: Person | None, *, witnessed: bool = False
    ) -> tuple[Record, str | None]:
        """Served however damaged it is. It has a tag for caches once it is the same for every viewer."""
        copy = await self._finished_copy(stream)
        stored = copy.stored if copy else await self._games.stored(stream)
        names = await self._records.names([joined.player for joined in seated(stored)])
        shown = shown_entries(stored, GAME, viewer.id if viewer else None)
        record = await self._records.record(stored, shown, names, witnessed=witnessed)
        return record, await self._records.tag(record) if is_open_to_all(stored, GAME) else None

    async def transcript(self, stream: str) -> Transcript:
        entries = await self._games.entries(stream)
        names = await names_in(self._directory, self._games.fold(stream, entries).state)
        history = [read_entry(entry) for entry in entries]
        return export(self._records.key.name, stream, history, names)

    async def _latest_events(self, stream: str, viewer: Person | None, after: int) -> Shown | None:
        """Spares a client that polls a read of the whole game. None if there is any sign of damage."""
        try:
            now = await self._games.current(stream)
        except DamagedRecord:
            return None
        entries = await self._games.entries_after(now, after) if now.is_intact else None
        if entries is None:
            return None
        events = [read_event(entry) for entry in entries]
        return Shown(entries_for(now.state, seat_of(now.state, viewer), entries, events), now.head.seq)

    async def _finished_copy(self, stream: str) -> Copy | None:
        """A damaged copy serves only while the primary, whose own may be sound, is away."""
        copy = await self._replica.copy_of(stream) if self._replica else None
        if copy and is_open_to_all(copy.stored, GAME) and (copy.stored.is_intact or not copy.confirmed):
            return copy
        return None

    async def _entries(self, game: Snapshot) -> list[Entry]:
        """Up to the snapshot's last, though the game may have moved on since."""
        if game.copy:
            return game.copy.stored.entries
        return (await self._games.entries(game.now.head.stream))[: game.last_seq]

    async def _names(self, game: Snapshot) -> Names:
        """From the primary while it is there, so that an erased name is gone at once."""
        state = game.now.state
        if self._replica and game.copy and not game.copy.confirmed:
            return await self._replica.names([joined.player for joined in state.players])
        return await names_in(self._directory, state)
