"""One run from start to end: set up, play under faults, check, and then try the checks."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from random import Random

import aiohttp
from msgspec.structs import asdict, replace

from benchmarks.faults.checks import read_log
from benchmarks.faults.client import Client
from benchmarks.faults.disk import Disk
from benchmarks.faults.evidence import Evidence
from benchmarks.faults.faults import FAULTS, FULL_DISK
from benchmarks.faults.plan import Blow, plan
from benchmarks.faults.plants import CHECKS, Check
from benchmarks.faults.postgres import Postgres
from benchmarks.faults.proxy import Proxy
from benchmarks.faults.report import Finding, Report
from benchmarks.faults.rig import RECOVERY_SECONDS, Rig
from benchmarks.faults.servers import Server
from benchmarks.faults.stage import Stage
from benchmarks.faults.tables import Table, sign_up
from events.entry import read_event
from events.game import DeadlineExtended, GameCreated, PlayerTimedOut, TilesPlaced
from service.postgres.layout import Layout

RULESETS = ("vortludo", "classic", "triwordz")
PLAYERS = ("Ana", "Boris", "Celia")
CHECK_SECONDS = 600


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
        counts = await _counts(rig)
        findings = {check.claim: Finding(await _try(rig, check, planted=False)) for check in CHECKS}
        if not any(finding.losses for finding in findings.values()):
            findings = {check.claim: Finding([], await _try(rig, check, planted=True)) for check in CHECKS}
    return Report(seed, round(time.monotonic() - began), struck, {}, counts, findings)


@asynccontextmanager
async def _rigged(stage: Stage, seed: int) -> AsyncIterator[Rig]:
    evidence = Evidence()
    async with AsyncExitStack() as stack:
        for server in stage.servers:
            stack.push_async_callback(server.end)
        async with asyncio.timeout(RECOVERY_SECONDS), asyncio.TaskGroup() as starting:
            for server in stage.servers:
                starting.create_task(server.start())
        session = await stack.enter_async_context(
            aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))
        )
        client = Client(session, stage.servers, evidence, Random(seed))
        yield Rig(**asdict(stage), client=client, evidence=evidence)


async def _play(
    rig: Rig, rounds: Sequence[list[Blow]], seed: int, say: Callable[[str], None]
) -> Counter[str]:
    async with asyncio.timeout(RECOVERY_SECONDS):
        players = await asyncio.gather(*(sign_up(rig.client, name) for name in PLAYERS))
    tables = [
        Table(rig.client, players, ruleset, short, Random(f"{seed} {ruleset} {short}"))
        for ruleset in RULESETS
        for short in (False, True)
    ]
    async with asyncio.TaskGroup() as group:
        playing = [group.create_task(table.play()) for table in tables]
        struck = await _strike(rig, rounds, say)
        for table in tables:
            table.closing = True
        async with rig.in_time("The end of the last games, for players and watchers"):
            await asyncio.gather(*playing)
    async with rig.in_time("The read models' catching up"):
        await rig.read_models_catch_up()
        rig.evidence.checkpoints.add((await rig.client.ask("/ledger/checkpoint")).body.decode())
    return struck


async def _strike(rig: Rig, rounds: Sequence[list[Blow]], say: Callable[[str], None]) -> Counter[str]:
    """A fault counts once it has struck and both servers give receipts again."""
    struck = Counter[str]()
    async with rig.in_time("The first receipts"):
        await rig.play_goes_on()
    for blows in rounds:
        if rig.evidence.stalls:
            break
        names = [blow.fault.name for blow in blows]
        say(f"{struck.total() + 1:4}  {' + '.join(names)}")
        async with rig.in_time(f"Fault {struck.total() + 1} ({' + '.join(names)}) and the recovery"):
            async with asyncio.TaskGroup() as group:
                for blow in blows:
                    group.create_task(blow.fault.strike(rig, rig.servers[blow.server], Random(blow.seed)))
            await rig.play_goes_on()
            struck.update(names)
    await rig.postgres.start()
    return struck


async def _counts(rig: Rig) -> Counter[str]:
    counts = rig.evidence.counts.copy()
    counts["receipts"] = sum(len(request.receipts) for request in rig.evidence.requests)
    counts["requests refused"] = sum(not request.receipts for request in rig.evidence.requests)
    async with rig.postgres.connected() as db:
        for entries in (await read_log(db)).values():
            events = list(map(read_event, entries))
            counts["events"] += len(events)
            counts["timeouts"] += sum(isinstance(event, PlayerTimedOut) for event in events)
            counts["outages given back"] += sum(isinstance(event, DeadlineExtended) for event in events)
            if isinstance(terms := events[0], GameCreated):
                counts["games"] += 1
                counts[f"plays in {terms.ruleset}"] += sum(isinstance(each, TilesPlaced) for each in events)
    return counts


async def _try(rig: Rig, check: Check, *, planted: bool) -> list[str]:
    async with asyncio.timeout(CHECK_SECONDS), rig.postgres.connected() as db:
        if not check.lasting:  # It is never committed.
            await db.transaction(isolation="repeatable_read").start()
        if planted:
            await check.plant(rig, db)
        return await check.find(rig, db)
