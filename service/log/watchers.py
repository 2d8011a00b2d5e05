"""Sends a stream's public entries to its WebSocket watchers, with no gap and no repeat."""

import asyncio
import struct
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager

from aiohttp import WSCloseCode, web

from events.entry import Entry, entry_json
from events.store.append import Append
from events.store.database import Pool
from events.store.streams import head_seqs, read_intact
from service.jobs import Jobs

POLL_SECONDS = 2
MOST_UNSENT_BYTES = 128 * 1024  # beyond what the kernel holds; such a watcher is cut off, and can come back


class Watcher:
    __slots__ = ("seq", "socket", "transport")

    def __init__(self, socket: web.WebSocketResponse, transport: asyncio.Transport, seq: int) -> None:
        self.socket = socket
        self.transport = transport
        self.seq = seq  # of the last entry sent

    def send(self, frames: bytes, seq: int) -> None:
        """Never waits, so that a watcher who does not read holds nobody up."""
        if self.socket.closed or self.transport.is_closing():
            return
        if self.transport.get_write_buffer_size() > MOST_UNSENT_BYTES:
            self.transport.abort()
            return
        self.transport.write(frames)
        self.seq = seq


class Watchers:
    def __init__(self, pool: Pool, jobs: Jobs) -> None:
        self.count = 0
        self._pool = pool
        self._jobs = jobs
        self._by_stream: dict[str, set[Watcher]] = {}
        self._catching_up: dict[str, bool] = {}  # True where there is more to read

    @contextmanager
    def watching(self, stream: str, watcher: Watcher) -> Iterator[None]:
        watchers = self._by_stream.setdefault(stream, set())
        watchers.add(watcher)
        self.count += 1
        try:
            self._catch_up(stream)
            yield
        finally:
            self.count -= 1
            watchers.discard(watcher)
            if not watchers:
                del self._by_stream[stream]

    def count_of(self, stream: str) -> int:
        return len(self._by_stream.get(stream, ()))

    async def missed(self, stream: str, after: int) -> tuple[bytes, int]:
        """The frames that a new watcher lacks, and their last `seq`. Damage is left to `watching`."""
        entries = await read_intact(self._pool, stream, after) or []
        return b"".join(_frames(entries)), after + len(entries)

    def on_append(self, append: Append) -> None:
        if append.head.stream in self._by_stream:
            self.deliver(append.head.stream, append.entries)

    def on_wake_up(self, streams: Collection[str] | None) -> None:
        if streams is None:
            self._jobs.spawn(self.poll())
            return
        for stream in self._by_stream.keys() & streams:
            self._catch_up(stream)

    async def poll(self) -> None:
        if not self._by_stream:
            return
        for stream, seq in (await head_seqs(self._pool, self._by_stream)).items():
            if any(watcher.seq < seq for watcher in self._by_stream.get(stream, ())):
                self._catch_up(stream)

    async def close(self) -> None:
        """A stalled reader blocks `close`, and only aborting its transport frees it."""
        watchers = [watcher for group in self._by_stream.values() for watcher in group]
        closing = [asyncio.create_task(each.socket.close(code=WSCloseCode.GOING_AWAY)) for each in watchers]
        if closing:
            await asyncio.wait(closing, timeout=0.5)
        for watcher in watchers:
            watcher.transport.abort()

    def deliver(self, stream: str, entries: Sequence[Entry]) -> None:
        """Frames are made once, and all that a watcher lacks goes out in one write."""
        before, last = entries[0].seq - 1, entries[-1].seq
        frames = _frames(entries)
        whole = b"".join(frames)
        for watcher in self._by_stream.get(stream, ()):
            if watcher.seq == before:
                watcher.send(whole, last)
            elif before < watcher.seq < last:
                watcher.send(b"".join(frames[watcher.seq - before :]), last)
            elif watcher.seq < before:
                self._catch_up(stream)

    def _catch_up(self, stream: str) -> None:
        if stream not in self._catching_up:
            self._jobs.spawn(self._read_on(stream))
        self._catching_up[stream] = True

    async def _read_on(self, stream: str) -> None:
        try:
            while self._catching_up[stream] and (watchers := self._connected(stream)):
                self._catching_up[stream] = False
                behind = min(watcher.seq for watcher in watchers)
                entries = await read_intact(self._pool, stream, behind)
                if entries is None:
                    self._cut_off(stream, behind)
                elif entries:
                    self.deliver(stream, entries)
        finally:
            del self._catching_up[stream]

    def _connected(self, stream: str) -> list[Watcher]:
        return [each for each in self._by_stream.get(stream, ()) if not each.transport.is_closing()]

    def _cut_off(self, stream: str, seq: int) -> None:
        """Damage follows this event. Watchers who are further on may be past it."""
        for watcher in self._connected(stream):
            if watcher.seq == seq:
                watcher.transport.abort()
        self._catch_up(stream)


def _frames(entries: Sequence[Entry]) -> list[bytes]:
    return [_text_frame(entry_json(entry, opened=False)) for entry in entries]


def _text_frame(payload: bytes) -> bytes:
    """One unmasked, uncompressed frame (RFC 6455, section 5.2)."""
    size = len(payload)
    if size < 126:
        return struct.pack("!BB", 0x81, size) + payload
    if size < 2**16:
        return struct.pack("!BBH", 0x81, 126, size) + payload
    return struct.pack("!BBQ", 0x81, 127, size) + payload
