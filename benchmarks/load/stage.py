"""Starts the servers that are measured, each in a process of its own, and seats players at them."""

import asyncio
import re
import sys
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import cycle
from urllib.parse import urlsplit

from msgspec import Struct

from benchmarks.load.generator import CONNECTIONS, in_lanes, request, send_all
from benchmarks.load.scripts import Script
from service.accounts.players import issue_token, sign_up
from service.database import connect
from service.ids import new_id
from service.settings import Settings
from service.site import Site, open_site


class Process(Struct, frozen=True):
    pid: int
    port: int
    start_seconds: float


class Seated(Struct, frozen=True):
    """A started game, and the requests that play it to its end."""

    game: str
    requests: list[bytes]


async def create_database(cluster: str, name: str) -> str:
    connection = await connect(cluster)
    await connection.execute(f'CREATE DATABASE "{name}"')
    await connection.close()
    return urlsplit(cluster)._replace(path=f"/{name}").geturl()


@asynccontextmanager
async def running(module: str, *arguments: str) -> AsyncIterator[Process]:
    """A server whose first line of output ends with its port."""
    began = time.perf_counter()
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", module, *arguments, stdout=asyncio.subprocess.PIPE
    )
    try:
        line = await process.stdout.readline() if process.stdout else b""
        if not (port := re.search(rb"(\d+)\s*$", line)):
            raise RuntimeError(f"{module} did not start.")
        yield Process(process.pid, int(port[1]), time.perf_counter() - began)
    finally:
        if process.returncode is None:
            process.terminate()
        await process.wait()


class Stage:
    """A database with players. `site` works on it from this process, to prepare and to check."""

    def __init__(self, site: Site, scripts: Sequence[Script], tokens: Sequence[str]) -> None:
        self.site = site
        self.scripts = scripts
        self._tokens = tokens

    @classmethod
    async def open(cls, stack: AsyncExitStack, settings: Settings, scripts: Sequence[Script]) -> "Stage":
        site = await stack.enter_async_context(open_site(settings))
        players = await asyncio.gather(
            *(sign_up(site.pool, new_id(), "benchmark") for _ in range(CONNECTIONS))
        )
        return cls(site, scripts, [await issue_token(site.pool, player.id) for player in players])

    async def serve(self, stack: AsyncExitStack) -> Process:
        settings = self.site.settings
        where = "--database-url", settings.database_url, "--key-file", str(settings.key_file)
        return await stack.enter_async_context(
            running("service", "serve", "--port=0", "--limits=off", *where)
        )

    async def seat(self, server: Process, count: int) -> list[Seated]:
        """Games are created here, since only so is their secret known. The players join over HTTP."""
        games = [(new_id(), script) for script, _ in zip(cycle(self.scripts), range(count), strict=False)]
        await asyncio.gather(*(self.site.referee.create(game, script.command) for game, script in games))
        for seat in range(2):
            joins = [
                request("POST", f"/games/{game}/join", self._token(table, seat))
                for table, (game, _) in enumerate(games)
            ]
            await send_all(server.port, in_lanes(joins))
        await self.site.follower.settle()
        return [
            Seated(
                game,
                [
                    request("POST", f"/games/{game}/actions", self._token(table, seat), body)
                    for seat, body in script.moves
                ],
            )
            for table, (game, script) in enumerate(games)
        ]

    def _token(self, table: int, seat: int) -> str:
        return self._tokens[(table + seat) % len(self._tokens)]
