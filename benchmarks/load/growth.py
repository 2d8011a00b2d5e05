"""What must not grow with a site: the time of small jobs, memory, and the harm of mass timeouts."""

import asyncio
import statistics
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AsyncExitStack

from benchmarks.load.ballast import add_games
from benchmarks.load.fanout import crowd
from benchmarks.load.generator import LONGEST_RUN_SECONDS, in_lanes, request, send_all
from benchmarks.load.moves import play
from benchmarks.load.scripts import Script
from benchmarks.load.stage import Process, Stage
from events.store import ledger
from events.store.streams import due
from projections.stream_kinds import GAME

SAMPLES = 51
OVERDUE_GAMES = 10_000


async def small_jobs_ms(stage: Stage, server: Process) -> dict[str, float]:
    site = stage.site
    size = await ledger.size(site.pool)
    positions = iter(range(0, size, size // SAMPLES))
    pages = await send_all(server.port, [[request("GET", "/games?status=playing")] * SAMPLES])
    async with AsyncExitStack() as stack:
        started = await stage.serve(stack)
    seconds = {
        "lobby_page": statistics.median(pages),
        "sweep": await _median_seconds(site.sweep),
        "proof": await _median_seconds(lambda: ledger.inclusion_proof(site.pool, next(positions), size)),
        "start": started.start_seconds,
    }
    return {name: 1000 * taken for name, taken in seconds.items()}


async def memory_mb(stage: Stage, server: Process, running_games: Sequence[str]) -> float:
    """The server's resident size once it has shown all these games, with a crowd of watchers."""
    await send_all(server.port, in_lanes([request("GET", f"/games/{game}") for game in running_games]))
    [watched] = await stage.seat(server, 1)
    async with crowd(server, watched.game):
        await send_all(server.port, [watched.requests])
        ps = await asyncio.create_subprocess_exec(
            "ps", "-orss=", f"-p{server.pid}", stdout=asyncio.subprocess.PIPE
        )
        return int((await ps.communicate())[0]) * 1024 / 1e6


async def mass_timeout(
    stage: Stage, server: Process, stale: Sequence[Script], games: int
) -> dict[str, float]:
    """Games whose deadlines have all passed appear at once, while others are being played."""
    site, others = stage.site, await stage.seat(server, games)
    overdue = await add_games(site, stale, OVERDUE_GAMES, 0, site.clock())
    began = time.perf_counter()
    await asyncio.sleep(0.6)  # by when the sweep has begun
    meanwhile = await play(server, others, catch_up=False)
    for _ in range(LONGEST_RUN_SECONDS * 5):
        if not await due(site.pool, GAME.name, site.clock()):
            break
        await asyncio.sleep(0.2)
    taken = time.perf_counter() - began
    timed_out = await site.pool.fetch(
        """SELECT stream FROM events
           WHERE stream = ANY($1::text[]) AND position('"PlayerTimedOut"' IN body) > 0""",
        overdue,
    )
    if sorted(row["stream"] for row in timed_out) != sorted(overdue):
        raise RuntimeError("The overdue games did not get exactly one timeout each.")
    return {"mass_timeout_s": taken, "mass_timeout_move_p99_ms": percentile_ms(meanwhile.latencies, 99)}


def percentile_ms(latencies: Sequence[float], percent: int) -> float:
    return 1000 * statistics.quantiles(latencies, n=100)[percent - 1]


async def _median_seconds(job: Callable[[], Awaitable[object]]) -> float:
    taken = []
    for _ in range(SAMPLES):
        began = time.perf_counter()
        await job()
        taken.append(time.perf_counter() - began)
    return statistics.median(taken)
