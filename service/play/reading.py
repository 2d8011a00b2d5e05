"""Reads one game for one request: from the replica if it is finished, and otherwise from the primary."""

from msgspec import Struct

from events.entry import Entry
from events.store.database import Database
from events.store.streams import read_entries
from games.state import Game
from projections.view import Names, Person, View, view
from service.database.replica import Copy, Replica
from service.log.journal import Folded, Journal
from service.people.directory import Directory
from service.play.views import names_in, seat_of


class Reading(Struct, frozen=True):
    """A game as it was when a request came. All that the request reads agrees with it."""

    now: Folded[Game]
    copy: Copy | None = None  # the replica's


class GameReader:
    def __init__(
        self, db: Database, replica: Replica | None, games: Journal[Game], directory: Directory
    ) -> None:
        self._db = db
        self._replica = replica
        self._games = games
        self._directory = directory

    async def read(self, stream: str) -> Reading:
        if self._replica and (copy := await self._replica.copy_of(stream)):
            folded = self._games.fold(stream, copy.entries)
            if folded.state.is_over:
                return Reading(folded, copy)
        return Reading(await self._games.current(stream))

    async def entries(self, reading: Reading, after: int = 0) -> list[Entry]:
        """Up to the reading's head, though the game may have moved on since."""
        head = reading.now.head
        if reading.copy:
            return reading.copy.entries[after:]
        return (await read_entries(self._db, head.stream, after))[: head.seq - after]

    async def names(self, reading: Reading) -> Names:
        """From the primary while it is there, so that an erased name is gone at once."""
        game = reading.now.state
        if self._replica and reading.copy and not reading.copy.confirmed:
            return await self._replica.names([joined.player for joined in game.players])
        return await names_in(self._directory, game)

    async def view(self, reading: Reading, viewer: Person | None, seq: int | None) -> View:
        """Now, or after the event `seq`. A game that is over shows every rack, at any `seq`."""
        now = then = reading.now
        stream = now.head.stream
        if seq is not None and seq < now.head.seq:
            then = self._games.fold(stream, (await self.entries(reading))[:seq])
        seat, names = seat_of(now.state, viewer), await self.names(reading)
        return view(then.state, stream, then.created, names, seat, all_racks=now.state.is_over)
