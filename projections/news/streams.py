"""Keeps the state of each tournament and league as it stands at the notices' own place in the ledger.

Other read models may be ahead or behind. What is kept here only saves folding a stream again.
"""

from collections.abc import Callable
from typing import Generic, TypeVar

import msgspec

from events.entry import Entry, read_entry
from events.event import Event
from events.store.database import Database

State = TypeVar("State")


class KeptStates(Generic[State]):
    """Those of one kind of stream, for one batch of appends."""

    def __init__(
        self, db: Database, shape: type[State], evolve: Callable[[State | None, Event], State]
    ) -> None:
        self._db = db
        self._shape = shape
        self._evolve = evolve
        self._states: dict[str, State] = {}

    async def before(self, stream: str, position: int) -> State | None:
        """`position` is that of the append at hand."""
        if stream not in self._states:
            kept = await self._db.fetchval("SELECT state FROM notice_streams WHERE id = $1", stream)
            state = (
                msgspec.json.decode(kept, type=self._shape) if kept else await self._fold(stream, position)
            )
            if state is not None:
                self._states[stream] = state
        return self._states.get(stream)

    def keep(self, stream: str, state: State) -> None:
        self._states[stream] = state

    async def save(self) -> None:
        if self._states:
            await self._db.executemany(
                """INSERT INTO notice_streams (id, state) VALUES ($1, $2)
                   ON CONFLICT (id) DO UPDATE SET state = excluded.state""",
                [(stream, msgspec.json.encode(state)) for stream, state in self._states.items()],
            )

    async def _fold(self, stream: str, position: int) -> State | None:
        """For a stream that is older than the table."""
        state = None
        for event in await events_before(self._db, stream, position):
            state = self._evolve(state, event)
        return state


async def events_before(db: Database, stream: str, position: int) -> list[Event]:
    rows = await db.fetch(
        """SELECT seq, body FROM events WHERE stream = $1
           AND seq <= (SELECT max(seq) FROM ledger WHERE stream = $1 AND position < $2) ORDER BY seq""",
        stream,
        position,
    )
    return [read_entry(Entry(seq, body)).event for seq, body in rows]


async def forget_states(db: Database) -> None:
    await db.execute("DELETE FROM notice_streams")
