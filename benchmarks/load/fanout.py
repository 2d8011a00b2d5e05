"""Times the delivery of one game's entries to a crowd of watchers."""

import asyncio
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import cast

from benchmarks.load.generator import LONGEST_RUN_SECONDS, connect, request, send_all
from benchmarks.load.stage import Process, Seated
from events.entry import Entry, entry_json
from events.store.streams import read_entries
from service.site import Site

WATCHERS = 2000
OPENING_EVENTS = 7


class Watcher(asyncio.Protocol):
    """Counts bytes, which is all that it takes to know when every frame has come."""

    def __init__(self, game: str) -> None:
        self.upgraded = asyncio.get_running_loop().create_future()
        self.received = 0
        self.last_heard = 0.0
        self._game = game

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast("asyncio.Transport", transport)
        self.transport.write(
            f"GET /api/v1/games/{self._game}/live?after={OPENING_EVENTS} HTTP/1.1\r\nHost: bench\r\n"
            "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
        )

    def data_received(self, data: bytes) -> None:
        if self.upgraded.done():
            self.received += len(data)
            self.last_heard = time.perf_counter()
        elif data.startswith(b"HTTP/1.1 101"):
            self.upgraded.set_result(None)
        else:
            self.upgraded.set_exception(RuntimeError(f"A watcher was turned away: {data!r}"))


@asynccontextmanager
async def crowd(server: Process, game: str) -> AsyncIterator[list[Watcher]]:
    watchers = [Watcher(game) for _ in range(WATCHERS)]
    for watcher in watchers:
        await connect(server.port, watcher)
    await asyncio.gather(*(watcher.upgraded for watcher in watchers))
    try:
        yield watchers
    finally:
        for watcher in watchers:
            watcher.transport.abort()


async def deliveries_a_second(ours: Process, bare: Process, site: Site, game: Seated) -> tuple[float, float]:
    """Ours plays the game for real. The bare server is then given the same bytes, a move at a time."""
    async with crowd(ours, game.game) as watchers:
        began = time.perf_counter()
        await send_all(ours.port, [game.requests])
        entries = await read_entries(site.pool, game.game, OPENING_EVENTS)
        our_rate = await _rate(watchers, entries, began)
    lines = b"".join(
        entry_json(each, opened=False) + (b"\0" if each.signature else b"\n") for each in entries
    )
    broadcasts = [request("POST", "/broadcast", body=move) for move in lines.split(b"\0")[:-1]]
    async with crowd(bare, game.game) as watchers:
        began = time.perf_counter()
        await send_all(bare.port, [broadcasts])
        return our_rate, await _rate(watchers, entries, began)


async def _rate(watchers: Sequence[Watcher], entries: Sequence[Entry], began: float) -> float:
    sizes = [len(entry_json(entry, opened=False)) for entry in entries]
    wanted = sum(size + (2 if size < 126 else 4) for size in sizes)
    for _ in range(LONGEST_RUN_SECONDS * 20):
        if all(watcher.received == wanted for watcher in watchers):
            return len(watchers) * len(entries) / (max(watcher.last_heard for watcher in watchers) - began)
        await asyncio.sleep(0.05)
    raise RuntimeError("The watchers did not get exactly the game's entries.")
