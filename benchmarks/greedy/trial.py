"""One attack, on a new server process and a new copy of the scene's database."""

import asyncio
import re
import socket
import statistics
from collections import Counter
from collections.abc import AsyncIterator
from concurrent.futures import Executor
from contextlib import asynccontextmanager
from pathlib import Path
from urllib.parse import urlsplit

from msgspec import Struct
from msgspec.structs import replace

from benchmarks.greedy.flood import flood
from benchmarks.greedy.others import Others
from benchmarks.greedy.scene import Scene
from benchmarks.greedy.tactics import Attack
from benchmarks.load.generator import request, send_all
from benchmarks.load.stage import Process, running
from service.database import connect
from service.settings import Settings
from service.site import open_site

GREEDY_ADDRESS = "127.0.0.2"
WARM_SECONDS = 0.3
QUIET_SECONDS = 1.6
ONSET_SECONDS = 2  # in which the sender spends what it may at once


class Outcome(Struct, frozen=True):
    move: float  # the others' median, as a multiple of that on the quiet server
    me: float
    slowest_ms: float  # of all the others' requests, from the attack's first moment
    peak_mb: float
    quiet_move_ms: float
    quiet_me_ms: float
    statuses: Counter[int]  # of the answers to the greedy sender


class Trials(Struct, frozen=True):
    cluster: str
    template: Settings
    scene: Scene
    senders: Executor
    seconds: float

    async def run(self, attack: Attack) -> Outcome:
        scene, loop = self.scene, asyncio.get_running_loop()
        async with self._copy() as settings:
            async with open_site(settings) as site:
                lines = await attack.prepare(site, scene)
                await site.follower.settle()
            async with _serving(settings) as server:
                known = [request("GET", "/me/mail", who.token) for who in scene.own + scene.crowd]
                await send_all(server.port, [[*known, *attack.first]])
                others = Others(server.port, scene.others_moves, scene.others_mes)
                await others.arrive()
                await others.play(WARM_SECONDS)
                quiet = await others.play(QUIET_SECONDS)
                seconds = ONSET_SECONDS + self.seconds * attack.stretch
                flooding = loop.run_in_executor(
                    self.senders, flood, server.port, GREEDY_ADDRESS, lines, seconds
                )
                whole = await others.play(seconds)
                statuses, peak_mb = await flooding, _peak_mb(server)
        onset = round(len(whole.moves) * ONSET_SECONDS / seconds)
        move, me = statistics.median(quiet.moves), statistics.median(quiet.mes)
        return Outcome(
            move=statistics.median(whole.moves[onset:]) / move,
            me=statistics.median(whole.mes[onset:]) / me,
            slowest_ms=1000 * max(whole.moves + whole.mes),
            peak_mb=peak_mb,
            quiet_move_ms=1000 * move,
            quiet_me_ms=1000 * me,
            statuses=statuses,
        )

    @asynccontextmanager
    async def _copy(self) -> AsyncIterator[Settings]:
        template, cluster = urlsplit(self.template.database_url), await connect(self.cluster)
        try:
            await cluster.execute(f'CREATE DATABASE trial TEMPLATE "{template.path[1:]}" STRATEGY FILE_COPY')
            yield replace(self.template, database_url=template._replace(path="/trial").geturl())
            await cluster.execute("DROP DATABASE trial WITH (FORCE)")
        finally:
            await cluster.close()


@asynccontextmanager
async def _serving(settings: Settings) -> AsyncIterator[Process]:
    """With its limits on. Mail is queued, for a port of ours that takes none. Pushes go to our service."""
    with socket.socket() as relay:
        relay.bind(("127.0.0.1", 0))
        options = {
            "port": 0,
            "database-url": settings.database_url,
            "key-file": settings.key_file,
            "smtp-url": f"smtp://127.0.0.1:{relay.getsockname()[1]}",
            "mail-from": "bench@example.org",
            "public-url": "https://example.org",
            "trusted-push-service": settings.trusted_push_services[0],
        }
        async with running(
            "service", "serve", *(f"--{name}={value}" for name, value in options.items())
        ) as server:
            yield server


def _peak_mb(server: Process) -> float:
    [kibibytes] = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())
    return int(kibibytes) * 1024 / 1e6
