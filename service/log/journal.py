"""The command loop for one kind of stream: fold, decide, append, and try again if someone else was first."""

import logging
from collections import OrderedDict
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Generic

from msgspec import Struct
from msgspec.structs import replace

from events.canonical import digest
from events.chain import Head, chain, receipt_for
from events.entry import Entry, read_entry, read_event
from events.event import Event
from events.genuine import is_unbroken
from events.instant import Instant
from events.notes import Signer
from events.store.append import Append, Appender
from events.store.database import Pool
from events.store.streams import StoredStream, read_entries, read_intact, read_stream
from games.refusals import Refusal
from games.signing import Claim, Signing
from projections.as_stored import is_disputable, is_of_kind
from projections.stream_kinds import Kind, State
from service.bills import charge
from service.database.standby import wait_for_standby
from service.refusals import DamagedRecord

CACHED_STREAMS = 5000  # A folded game takes up to 30 KB, and anyone can have one folded.
MOST_TRIES = 50
FOLLOWING_SECONDS = 0.001  # about what an append goes on to cost the ledger and the read models

log = logging.getLogger(__name__)


class Folded(Struct, Generic[State], frozen=True, gc=False):
    state: State
    head: Head
    created: str  # the hash of the stream's first event
    is_intact: bool = True  # False for a damaged game that can still be disputed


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
        self._reported: set[str] = set()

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
        return await self.change_signed(stream, lambda state, at, claim: decide(state, at), now, None)

    async def change_signed(
        self,
        stream: str,
        decide: Callable[[State, Instant, Claim | None], Sequence[Event]],
        now: Instant,
        signing: Signing | None,
    ) -> Stored[State]:
        """As `change`. `decide` also gets the signature, with the event that it names in that history."""
        folded = await self.recent(stream)
        for _ in range(MOST_TRIES):
            at = max(now, folded.head.at)
            claim = Claim(signing, await self._end_of_append(folded, signing.seen)) if signing else None
            try:
                events = decide(folded.state, at, claim)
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
            if self._follow_on(known.head, entries):
                return self._remember(self.fold(stream, entries[1:], known))
            # The database has lost or replaced what we knew: it was restored, failed over, or is damaged.
            self._cache.pop(stream, None)
        return self._remember(self.fold_stored(await self.stored(stream)))

    async def stored(self, stream: str) -> StoredStream:
        """The whole stream, from the store, whether or not it is damaged."""
        stored = await read_stream(self._pool, stream)
        if not is_of_kind(stored, self._kind):
            raise UnknownStream(self._kind.name)
        if not stored.is_intact:
            self._note_damage(stream)
        return stored

    async def entries(self, stream: str) -> list[Entry]:
        """The whole stream, from the store, just as it was written."""
        stored = await self.stored(stream)
        if not stored.is_intact:
            raise self.damaged(stream)
        return stored.entries

    async def entries_after(self, folded: Folded[State], seq: int) -> list[Entry] | None:
        """Up to the head of `folded`, or None if they are damaged. This costs less than the whole stream."""
        head = folded.head
        if seq >= head.seq:
            return []
        entries = (await read_intact(self._pool, head.stream, seq) or [])[: head.seq - seq]
        return entries if entries and digest(entries[-1].body) == head.hash else None

    def fold_stored(self, stored: StoredStream) -> Folded[State]:
        """Nothing is decided on damaged events, except the disputes of a finished game."""
        if stored.is_intact:
            return self.fold(stored.id, stored.entries)
        if is_disputable(stored):
            with suppress(ValueError, LookupError, Refusal):
                return replace(self.fold(stored.id, stored.entries), is_intact=False)
        raise self.damaged(stored.id)

    def fold(
        self, stream: str, entries: Sequence[Entry], start: Folded[State] | None = None
    ) -> Folded[State]:
        if start and not entries:
            return start
        evolve, last = self._kind.evolve, entries[-1]
        state = evolve(start.state if start else None, read_event(entries[0]))
        for event in map(read_event, entries[1:]):
            state = evolve(state, event)
        head = Head(stream, last.seq, digest(last.body), read_entry(last).at)
        return Folded(state, head, start.created if start else digest(entries[0].body))

    def damaged(self, stream: str) -> DamagedRecord:
        """The refusal to raise."""
        self._note_damage(stream)
        return DamagedRecord(record=self._record_path(stream))

    async def recall(self, folded: Folded[State], append: Sequence[Entry]) -> Stored[State]:
        """An earlier append, as it was answered then."""
        await wait_for_standby(self._pool)
        events = [read_event(entry) for entry in append]
        return Stored(folded, events, append, receipt_for(self._signer.name, folded.head.stream, append[-1]))

    async def _end_of_append(self, folded: Folded[State], seq: int) -> Head | None:
        stream = folded.head.stream
        if not 1 <= seq < folded.head.seq:
            return folded.head if seq == folded.head.seq else None
        entries = await self.entries_after(folded, seq - 1) or (await self.entries(stream))[seq - 1 :]
        if not entries or not (recorded := read_entry(entries[0])).last:
            return None
        return Head(stream, seq, digest(entries[0].body), recorded.at)

    def _note_damage(self, stream: str) -> None:
        """Play stops here as it would on a server that has just started. The operator is told once."""
        self._cache.pop(stream, None)
        if stream not in self._reported:
            self._reported.add(stream)
            log.error("Stream %s is damaged. Give %s to `vortejo verify`.", stream, self._record_path(stream))

    def _record_path(self, stream: str) -> str:
        return f"/api/v1{self._kind.record_path.format(stream=stream)}"

    def _follow_on(self, head: Head, entries: Sequence[Entry]) -> bool:
        """Whether these are the event at `head`, and then only what this site has appended to it."""
        if not entries or (entries[0].seq, digest(entries[0].body)) != (head.seq, head.hash):
            return False
        return is_unbroken(head.stream, entries[1:], [self._signer.verifier], head.seq, head.hash)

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
        charge(FOLLOWING_SECONDS)
        entries = committed.entries
        created = before.created if before else digest(entries[0].body)
        folded = self._remember(Folded(state, head, created, before is None or before.is_intact))
        return Stored(folded, events, entries, receipt_for(self._signer.name, stream, entries[-1]))

    def _remember(self, folded: Folded[State]) -> Folded[State]:
        if not folded.is_intact:
            return folded  # It is read afresh each time, so that a repair takes effect at once.
        stream = folded.head.stream
        known = self._cache.get(stream)
        if known is None or known.head.seq < folded.head.seq:
            self._cache[stream] = folded
        self._cache.move_to_end(stream)
        if len(self._cache) > CACHED_STREAMS:
            self._cache.popitem(last=False)
        return folded
