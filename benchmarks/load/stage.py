"""Starts the servers that are measured, each in a process of its own, and seats players at them."""

import asyncio
import re
import sys
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from itertools import cycle, islice, pairwise
from pathlib import Path
from urllib.parse import urlsplit

import aiohttp
import asyncpg
from msgspec import Struct
from msgspec.structs import replace

from benchmarks.load.generator import CONNECTIONS, Request, in_lanes, request, send_all
from benchmarks.load.players import Manner, Player, moves
from benchmarks.load.scripts import Script
from events.chain import Head
from events.formats import SIGNED_FORMAT
from events.signed import PlayerKey
from service.accounts.players import issue_token, sign_up
from service.clock import system_clock
from service.database import connect
from service.ids import new_id
from service.keys.key_file import read_key
from service.settings import Settings
from service.site import Site, open_site

PASSWORD = "benchmark"


class Process(Struct, frozen=True):
    pid: int
    port: int
    start_seconds: float

    async def catch_up(self) -> None:
        """A list waits for the ledger and the read models."""
        await send_all(self.port, [[request("GET", "/games?limit=1")]])


class Seated(Struct, frozen=True):
    """A started game, and the requests that play it to its end."""

    game: str
    requests: list[Request]


async def create_database(cluster: str, name: str) -> str:
    connection = await connect(cluster)
    await connection.execute(f'CREATE DATABASE "{name}"')
    await connection.close()
    return urlsplit(cluster)._replace(path=f"/{name}").geturl()


@asynccontextmanager
async def running(module: str, *arguments: str, checkout: Path | None = None) -> AsyncIterator[Process]:
    """A server whose first line of output ends with its port."""
    began = time.perf_counter()
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", module, *arguments, stdout=asyncio.subprocess.PIPE, cwd=checkout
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


def serving(
    settings: Settings, *flags: str, checkout: Path | None = None
) -> AbstractAsyncContextManager[Process]:
    where = "--database-url", settings.database_url, "--key-file", str(settings.key_file)
    return running("service", "serve", "--port=0", "--limits=off", *where, *flags, checkout=checkout)


class Stage:
    """A database with players. `site` works on it from this process, to prepare and to check."""

    def __init__(self, site: Site, scripts: Sequence[Script], players: Sequence[Player]) -> None:
        self.site = site
        self.scripts = scripts
        self._players = players

    @classmethod
    async def open(cls, stack: AsyncExitStack, settings: Settings, scripts: Sequence[Script]) -> "Stage":
        site = await stack.enter_async_context(open_site(settings))

        async def new_player() -> Player:
            person = await sign_up(site.pool, new_id(), PASSWORD)
            return Player(person.id, await issue_token(site.pool, person.id), PlayerKey.generate())

        return cls(site, scripts, await asyncio.gather(*(new_player() for _ in range(CONNECTIONS))))

    @classmethod
    async def beside(
        cls, stack: AsyncExitStack, settings: Settings, scripts: Sequence[Script], server: Process
    ) -> "Stage":
        """On the database of an earlier release's server, which must not be migrated under it."""
        pool = await stack.enter_async_context(asyncpg.create_pool(settings.database_url, min_size=1))
        signer = read_key(settings.key_file)
        assert signer
        site = Site(settings, pool, signer, system_clock)
        stack.push_async_callback(site.appender.close)
        async with aiohttp.ClientSession(f"http://127.0.0.1:{server.port}", raise_for_status=True) as session:
            players = []
            for _ in range(CONNECTIONS):
                answer = await session.post("/api/v1/players", json={"name": new_id(), "password": PASSWORD})
                account = await answer.json()
                players.append(Player(account["player"]["id"], account["token"], PlayerKey.generate()))
        return cls(site, scripts, players)

    async def serve(self, stack: AsyncExitStack, *flags: str) -> Process:
        return await stack.enter_async_context(serving(self.site.settings, *flags))

    async def seat(self, server: Process, count: int, manner: Manner = Manner.PLAIN) -> list[Seated]:
        """Games are created here, since only so is their secret known. The players join over HTTP."""
        scripts, players = list(islice(cycle(self.scripts), count)), cycle(self._players)
        tables = list(islice(pairwise(players), count))
        created = await asyncio.gather(*(self._create(script, manner) for script in scripts))
        for seat in range(2):
            joins = [table[seat].join(head, manner) for table, head in zip(tables, created, strict=True)]
            await send_all(server.port, in_lanes(joins))
        await server.catch_up()
        started = [(await self.site.games.current(head.stream)).head for head in created]
        return [
            Seated(head.stream, list(moves(script, table, head, manner)))
            for script, table, head in zip(scripts, tables, started, strict=True)
        ]

    async def _create(self, script: Script, manner: Manner) -> Head:
        command = replace(script.command, format=SIGNED_FORMAT) if Manner.SIGNED in manner else script.command
        return (await self.site.referee.create(new_id(), command)).folded.head
