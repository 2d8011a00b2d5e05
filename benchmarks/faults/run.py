"""One run from start to end: set up, play under faults, check, and then try the checks."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import accumulate
from pathlib import Path
from random import Random

import aiohttp
from msgspec.structs import asdict, replace

from benchmarks.faults.client import Client
from benchmarks.faults.club import Club
from benchmarks.faults.counts import count
from benchmarks.faults.disk import Disk
from benchmarks.faults.evidence import Evidence
from benchmarks.faults.faults import FAULTS, FULL_DISK
from benchmarks.faults.plan import Blow, plan
from benchmarks.faults.plants import CHECKS, Check
from benchmarks.faults.players import Player
from benchmarks.faults.postgres import Postgres
from benchmarks.faults.proxy import Proxy
from benchmarks.faults.report import Finding, Report
from benchmarks.faults.rig import RECOVERY_SECONDS, Rig
from benchmarks.faults.servers import Server
from benchmarks.faults.stage import Stage
from benchmarks.faults.tables import TERMS, Table
from benchmarks.faults.witnesses import witnesses
from service.log.outages import SHORTEST_OUTAGE_SECONDS
from service.postgres.layout import Layout

PLAYERS = ("Ana", "Boris", "Celia", "Dmitri", "Eva", "Fatima")
CHECK_SECONDS = 600
WITNESS_SECONDS = 30  # for one fault: a dead server's lease runs out, and then a request does


async def run(folder: Path, disk: Disk, faults: int, seed: int, say: Callable[[str], None]) -> Report:
    """On one Postgres, which is already running on the disk. Each server reaches it through a proxy."""
    skipped = {FULL_DISK.name: disk.lacking} if disk.lacking else {}
    rounds = plan([fault for fault in FAULTS if fault.name not in skipped], faults, seed)
    postgres, proxies = Postgres(Layout.of(disk.folder)), {}
    await postgres.prepare()
    async with AsyncExitStack() as stack:
        for name in "AB":
            proxy = Proxy(folder / name, postgres.layout.socket_folder)
            await stack.enter_async_context(proxy.listening())
            proxies[Server(name, folder, proxy.url)] = proxy
        report = await run_on(Stage(folder, disk, postgres, list(proxies), proxies), rounds, seed, say)
    return replace(report, skipped=skipped)


async def run_on(stage: Stage, rounds: Sequence[list[Blow]], seed: int, say: Callable[[str], None]) -> Report:
    began = time.monotonic()
    async with _rigged(stage, seed) as rig:
        struck = await _play(rig, rounds, seed, say)
        async with rig.postgres.connected() as db:
            counts = await count(rig, db)
        findings = {check.claim: Finding(await _try(rig, check, planted=False)) for check in CHECKS}
        if not any(finding.losses for finding in findings.values()):
            findings = {check.claim: Finding([], await _try(rig, check, planted=True)) for check in CHECKS}
    return Report(seed, round(time.monotonic() - began), struck, {}, counts, findings)


@asynccontextmanager
async def _rigged(stage: Stage, seed: int) -> AsyncIterator[Rig]:
    evidence = Evidence()
    async with AsyncExitStack() as stack:
        session = await stack.enter_async_context(
            aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))
        )
        client = Client(session, stage.servers, evidence, Random(seed))
        async with asyncio.timeout(2 * RECOVERY_SECONDS):
            both = await stack.enter_async_context(witnesses(stage.folder, stage.host, session))
            async with asyncio.TaskGroup() as starting:
                for server in stage.servers:
                    server.options += [f"--witness={witness.key} {witness.url}" for witness in both]
                    server.options.append(f"--forgive-outages={SHORTEST_OUTAGE_SECONDS}s")
                    stack.push_async_callback(server.end)
                    starting.create_task(server.start())
            key = (await client.ask("/ledger/key")).body.decode()
            await asyncio.gather(*(witness.add_log(key) for witness in both))
        yield Rig(**asdict(stage), client=client, evidence=evidence, witnesses=both)


async def _play(
    rig: Rig, rounds: Sequence[list[Blow]], seed: int, say: Callable[[str], None]
) -> Counter[str]:
    async with asyncio.timeout(RECOVERY_SECONDS):
        players = await asyncio.gather(*(Player.sign_up(rig.client, name) for name in PLAYERS))
    closing = asyncio.Event()
    tables = [Table(rig.client, players, terms, Random(f"{seed} {terms}"), closing) for terms in TERMS]
    club = Club(rig.client, players, Random(f"{seed} club"), closing)
    async with asyncio.TaskGroup() as group:
        playing = [group.create_task(club.play()), *(group.create_task(table.play()) for table in tables)]
        struck = await _strike(rig, rounds, say)
        closing.set()
        async with rig.in_time("The end of the last games, for players and watchers"):
            await asyncio.gather(*playing)
    async with rig.in_time("The catching up of the read models and the witnesses"):
        await rig.read_models_catch_up()
        rig.evidence.checkpoints.add((await rig.client.ask("/ledger/checkpoint")).body.decode())
        await rig.witnesses_catch_up()
    return struck


async def _strike(rig: Rig, rounds: Sequence[list[Blow]], say: Callable[[str], None]) -> Counter[str]:
    """A fault counts once it has struck and both servers give receipts again."""
    struck, on_witnesses = Counter[str](), list[asyncio.Task[None]]()

    async def deal(blow: Blow) -> None:
        await blow.fault.strike(rig, rig.servers[blow.server], Random(blow.seed))
        await rig.play_goes_on()
        struck[blow.fault.name] += 1

    async with rig.in_time("The first receipts"):
        await rig.play_goes_on()
    async with asyncio.TaskGroup() as meanwhile:
        for number, blows in zip(accumulate(map(len, rounds), initial=1), rounds, strict=False):
            if rig.evidence.stalls:
                break
            names = " + ".join(blow.fault.name for blow in blows)
            say(f"{number:4}  {names}")
            on_witnesses += (meanwhile.create_task(deal(blow)) for blow in blows if blow.fault.on_witness)
            seconds = max(blow.fault.seconds for blow in blows)
            async with (
                rig.in_time(f"Fault {number} ({names}) and the recovery", seconds),
                asyncio.TaskGroup() as group,
            ):
                for blow in blows:
                    if not blow.fault.on_witness:
                        group.create_task(deal(blow))
        await rig.postgres.start()
        waiting = sum(not task.done() for task in on_witnesses)
        async with rig.in_time("The last faults on witnesses", RECOVERY_SECONDS + waiting * WITNESS_SECONDS):
            await asyncio.gather(*on_witnesses)
    return struck


async def _try(rig: Rig, check: Check, *, planted: bool) -> list[str]:
    async with asyncio.timeout(CHECK_SECONDS), rig.postgres.connected() as db:
        if not check.lasting:  # It is never committed.
            await db.transaction(isolation="repeatable_read").start()
        if planted:
            await check.plant(rig, db)
        return await check.find(rig, db)
