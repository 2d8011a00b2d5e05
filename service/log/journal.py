"""The command loop for one kind of stream: fold, decide, append, and try again if someone else was first."""

from collections import OrderedDict
from collections.abc import Callable, Sequence
from typing import Generic

from msgspec import Struct

from events.canonical import digest
from events.chain import Head, chain, receipt_for
from events.entry import Entry, read_entry, read_event
from events.event import Event
from events.instant import Instant
from events.notes import Signer
from events.store.append import Append, Appender
from events.store.database import Pool
from events.store.streams import read_entries
from games.refusals import Refusal
from projections.stream_kinds import Kind, State

CACHED_STREAMS = 12_000
MOST_TRIES = 50


class Folded(Struct, Generic[State], frozen=True, gc=False):
    state: State
    head: Head
    created: str  # the hash of the stream's first event


class Stored(Struct, Generic[State], frozen=True, gc=False):
    """One append, and its stream as it is now."""

    folded: Folded[State]
    events: Sequence[Event]
    entries: Sequence[Entry]
    receipt: str


class StreamExists(Exception):
    pass


class UnknownStream(Exception):
    def __init__(self, kind: str) -> None:
        super().__init__(f"There is no such {kind}.")
        self.kind = kind


class Contended(Exception):
    """A stream moved on under every try."""


class Journal(Generic[State]):
    def __init__(self, kind: Kind[State], pool: Pool, appender: Appender, signer: Signer) -> None:
        self._kind = kind
        self._pool = pool
        self._appender = appender
        self._signer = signer
        self._cache: OrderedDict[str, Folded[State]] = OrderedDict()

    def with_appender(self, appender: Appender) -> "Journal[State]":
        """A journal that stores with another appender. Whoever listens to ours hears of its appends too."""
        appender.listeners = self._appender.listeners
        return Journal(self._kind, self._pool, appender, self._signer)

    async def begin(self, stream: str, events: Sequence[Event], now: Instant) -> Stored[State]:
        if stored := await self._append(stream, None, events, now):
            return stored
        raise StreamExists(stream)

    async def change(
        self, stream: str, decide: Callable[[State, Instant], Sequence[Event]], now: Instant
    ) -> Stored[State]:
        """Append what `decide` returns. Its refusal counts only if it saw the stream's true head."""
        folded = await self.recent(stream)
        for _ in range(MOST_TRIES):
            at = max(now, folded.head.at)
            try:
                events = decide(folded.state, at)
            except Refusal:
                seen, folded = folded, await self.current(stream)
                if folded.head == seen.head:
                    raise
                continue
            if stored := await self._append(stream, folded, events, at):
                return stored
            folded = await self.current(stream)
        raise Contended(stream)

    async def recent(self, stream: str) -> Folded[State]:
        """The stream with no query if possible. Another server may have moved it on."""
        return self._cache.get(stream) or await self.current(stream)

    async def current(self, stream: str) -> Folded[State]:
        if known := self._cache.get(stream):
            entries = await read_entries(self._pool, stream, after=known.head.seq - 1)
            if entries and digest(entries[0].body) == known.head.hash:
                return self._remember(self.fold(stream, entries[1:], known))
            # The database has lost or replaced what we knew: it was restored, or failed over.
            self._cache.pop(stream, None)
        return self._remember(self.fold(stream, await read_entries(self._pool, stream)))

    async def entries(self, stream: str) -> list[Entry]:
        """The whole stream, from the store."""
        entries = await read_entries(self._pool, stream)
        if not entries or not isinstance(read_event(entries[0]), self._kind.begins_with):
            raise UnknownStream(self._kind.name)
        return entries

    def fold(
        self, stream: str, entries: Sequence[Entry], start: Folded[State] | None = None
    ) -> Folded[State]:
        if start and not entries:
            return start
        state, evolve = start.state if start else None, self._kind.evolve
        for event in map(read_event, entries):
            if state is None and not isinstance(event, self._kind.begins_with):
                break
            state = evolve(state, event)
        if state is None:
            raise UnknownStream(self._kind.name)
        last = entries[-1]
        head = Head(stream, last.seq, digest(last.body), read_entry(last).at)
        return Folded(state, head, start.created if start else digest(entries[0].body))

    def recall(self, folded: Folded[State], append: Sequence[Entry]) -> Stored[State]:
        """An earlier append, as it was answered then."""
        events = [read_event(entry) for entry in append]
        return Stored(folded, events, append, receipt_for(self._signer.name, folded.head.stream, append[-1]))

    async def _append(
        self, stream: str, before: Folded[State] | None, events: Sequence[Event], at: Instant
    ) -> Stored[State] | None:
        kind = self._kind
        state = kind.evolve(before.state if before else None, events[0])
        for event in events[1:]:
            state = kind.evolve(state, event)
        parent = before.head if before else Head(stream)
        entries, head = chain(parent, events, at, kind.secret(state))
        append = Append(kind.name, parent, head, kind.deadline(state), events, entries, self._signer)
        if (committed := await self._appender.append(append)) is None:
            return None
        entries = committed.entries
        folded = self._remember(Folded(state, head, before.created if before else digest(entries[0].body)))
        return Stored(folded, events, entries, receipt_for(self._signer.name, stream, entries[-1]))

    def _remember(self, folded: Folded[State]) -> Folded[State]:
        stream = folded.head.stream
        known = self._cache.get(stream)
        if known is None or known.head.seq < folded.head.seq:
            self._cache[stream] = folded
        self._cache.move_to_end(stream)
        if len(self._cache) > CACHED_STREAMS:
            self._cache.popitem(last=False)
        return folded
