"""Times whole games over HTTP, and their loading from the store."""

import asyncio
import time
from collections.abc import Sequence

from msgspec import Struct

from benchmarks.load.generator import CONNECTIONS, Request, send_all
from benchmarks.load.stage import Process, Seated
from projections.stream_kinds import GAME
from service.site import Site

LOADERS = 4


class Round(Struct, frozen=True):
    rate: float  # moves a second
    latencies: list[float]


async def play(server: Process, games: Sequence[Seated], *, catch_up: bool = True) -> Round:
    """The clock stops only when the server's ledger and read models have caught up."""
    lanes: list[list[Request]] = [[] for _ in range(CONNECTIONS)]
    for game in games:
        min(lanes, key=len).extend(game.requests)
    began = time.perf_counter()
    latencies = await send_all(server.port, lanes)
    if catch_up:
        await server.catch_up()
    return Round(len(latencies) / (time.perf_counter() - began), latencies)


async def events_a_second(site: Site, games: Sequence[str]) -> float:
    """Loads games as a server does, through a journal whose cache is empty."""
    journal, waiting = site.journal(GAME), iter(games)

    async def load() -> int:
        return sum([(await journal.current(game)).head.seq for game in waiting])

    began = time.perf_counter()
    events = sum(await asyncio.gather(*(load() for _ in range(LOADERS))))
    return events / (time.perf_counter() - began)
