"""Reads one game for one request: from the replica if it is finished, and otherwise from the primary."""

from msgspec import Raw, Struct

from events.canonical import canonical, digest
from events.entry import Entry, read_entry
from events.store import ledger
from events.store.database import Database
from events.store.streams import read_entries
from games.state import Game
from projections.gcg.export import export
from projections.gcg.text import print_gcg
from projections.record import Record
from projections.turns import Turn, turns
from projections.view import Names, Person, View, view
from service.database.replica import Copy, Replica
from service.log.journal import Folded, Journal
from service.log.records import Records, names_for_record
from service.people.directory import Directory
from service.play.views import entries_for, names_in, seat_of


class Snapshot(Struct, frozen=True):
    """A game as it was when a request came. All that the request reads agrees with it."""

    now: Folded[Game]
    copy: Copy | None = None  # the replica's

    @property
    def last_seq(self) -> int:
        return self.now.head.seq


class GameReader:
    def __init__(
        self,
        db: Database,
        replica: Replica | None,
        games: Journal[Game],
        directory: Directory,
        records: Records,
    ) -> None:
        self._db = db
        self._replica = replica
        self._games = games
        self._directory = directory
        self._records = records

    async def snapshot(self, stream: str) -> Snapshot:
        if self._replica and (copy := await self._replica.copy_of(stream)):
            folded = self._games.fold(stream, copy.entries)
            if folded.state.is_over:
                return Snapshot(folded, copy)
        return Snapshot(await self._games.current(stream))

    async def view(self, game: Snapshot, viewer: Person | None, seq: int | None) -> View:
        """Now, or after the event `seq`. A game that is over shows every rack, at any `seq`."""
        now = then = game.now
        stream = now.head.stream
        if seq is not None and seq < game.last_seq:
            then = self._games.fold(stream, (await self._entries(game))[:seq])
        seat, names = seat_of(now.state, viewer), await self._names(game)
        return view(then.state, stream, then.created, names, seat, all_racks=now.state.is_over)

    async def events(self, game: Snapshot, viewer: Person | None, after: int) -> list[Raw]:
        state = game.now.state
        return entries_for(state, seat_of(state, viewer), await self._entries(game, after))

    async def turns(self, game: Snapshot) -> list[Turn]:
        return turns(map(read_entry, await self._entries(game)))

    async def record_names(self, game: Snapshot) -> dict[str, str]:
        return names_for_record([joined.player for joined in game.now.state.players], await self._names(game))

    async def record_tag(self, game: Snapshot, names: dict[str, str]) -> str | None:
        """It changes when the record does. There is none until the game is over and in the ledger."""
        head = game.now.head
        if not game.now.state.is_over or await ledger.position_of(self._db, head.stream, head.seq) is None:
            return None
        return digest(canonical([head.hash, names, str(self._records.key)]))[:32]

    async def record(self, game: Snapshot, viewer: Person | None, names: dict[str, str]) -> Record:
        state, entries = game.now.state, await self._entries(game)
        shown = entries_for(state, seat_of(state, viewer), entries)
        return await self._records.record(game.now.head.stream, entries[-1], shown, names)

    async def gcg(self, stream: str) -> str:
        entries = await self._games.entries(stream)
        names = await names_in(self._directory, self._games.fold(stream, entries).state)
        history = [read_entry(entry) for entry in entries]
        return print_gcg(export(self._records.key.name, stream, history, names))

    async def _entries(self, game: Snapshot, after: int = 0) -> list[Entry]:
        """Up to the snapshot's last, though the game may have moved on since."""
        if game.copy:
            return game.copy.entries[after:]
        return (await read_entries(self._db, game.now.head.stream, after))[: game.last_seq - after]

    async def _names(self, game: Snapshot) -> Names:
        """From the primary while it is there, so that an erased name is gone at once."""
        state = game.now.state
        if self._replica and game.copy and not game.copy.confirmed:
            return await self._replica.names([joined.player for joined in state.players])
        return await names_in(self._directory, state)
