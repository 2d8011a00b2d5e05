"""Stages the fault run on the cluster, and times how long each fault stops play."""

import asyncio
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from random import Random

from msgspec.structs import replace

from benchmarks.faults.cluster.faults import STRIKES, Scene
from benchmarks.faults.cluster.network import OUTLETS
from benchmarks.faults.cluster.nodes import Cluster, installed_cluster
from benchmarks.faults.disk import Disk
from benchmarks.faults.faults import Fault
from benchmarks.faults.plan import plan
from benchmarks.faults.report import Report
from benchmarks.faults.rig import POLL_SECONDS, Rig
from benchmarks.faults.run import run_on
from benchmarks.faults.servers import Server
from benchmarks.faults.stage import Stage

WHOLE_SECONDS = 150  # for the cluster to be whole, at its start or from a fault's


async def run_on_cluster(folder: Path, faults: int, seed: int, say: Callable[[str], None]) -> Report:
    """This process has already left the machine's network."""
    stops = defaultdict[str, list[float]](list)
    async with installed_cluster(folder) as cluster:
        async with asyncio.timeout(WHOLE_SECONDS):
            await cluster.start()
        await cluster.require_strangers_refused()
        servers = [
            Server(
                name, folder, cluster.url, launcher=("setpriv", f"--regid={outlet.group}", "--clear-groups")
            )
            for name, outlet in OUTLETS.items()
        ]
        kinds = [
            Fault(name, partial(_strike, cluster, name, stops), 1, alone=True, seconds=WHOLE_SECONDS)
            for name in STRIKES
        ]
        stage = Stage(folder, Disk(folder, "the nodes use the machine's disk"), cluster, servers)
        return replace(await run_on(stage, plan(kinds, faults, seed), seed, say), stops=stops)


async def _strike(
    cluster: Cluster, name: str, stops: dict[str, list[float]], rig: Rig, server: Server, chance: Random
) -> None:
    primary = await cluster.primary()
    scene = Scene(rig, cluster, primary, chance.choice(cluster.others(primary)), server, chance)
    await rig.games_are_at_stake()
    async with _gaps_in_play(rig.servers) as gaps:
        await STRIKES[name](scene)
        await cluster.start()
        await rig.play_goes_on()
    stops[name].append(round(max(gaps), 1))
    rig.evidence.counts["changes of primary"] += await cluster.primary() is not primary


@asynccontextmanager
async def _gaps_in_play(servers: Sequence[Server]) -> AsyncIterator[list[float]]:
    """The seconds from each receipt to the next, whichever server gave them."""
    gaps: list[float] = []

    async def watch() -> None:
        while True:
            since, before = time.monotonic(), [server.receipts for server in servers]
            while before == [server.receipts for server in servers]:  # noqa: ASYNC110
                await asyncio.sleep(POLL_SECONDS)
            gaps.append(time.monotonic() - since)

    watching = asyncio.create_task(watch())
    try:
        yield gaps
        await asyncio.sleep(2 * POLL_SECONDS)  # in which the last receipt is seen
    finally:
        watching.cancel()
