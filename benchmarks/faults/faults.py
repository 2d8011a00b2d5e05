"""The faults. Each breaks something, holds it broken for a while, and puts it back."""

import asyncio
import signal
import time
from collections.abc import Callable, Coroutine, Sequence
from contextlib import ExitStack, suppress
from random import Random

import asyncpg
from msgspec import Struct

from benchmarks.faults.evidence import Span, Step
from benchmarks.faults.lies import LIES
from benchmarks.faults.proxy import APPEND, COMMIT, KEYS_LOCK, LEDGER_LOCK, Link
from benchmarks.faults.rig import RECOVERY_SECONDS, Rig
from benchmarks.faults.servers import Server
from benchmarks.faults.witnesses import Reply, Witness
from events.instant import DAY, HOUR
from service.database import DATABASE_AWAY
from service.log.outages import SHORTEST_OUTAGE_SECONDS
from service.witness.submission import Submission
from service.witness_client.asking import ANSWER_SECONDS

ANNOUNCING_SECONDS = 1  # A server may be up for this long before it says so.
CLOCK_STEPS = (-DAY, -HOUR, -30, -1.5, 1.5, 30, HOUR, 3 * DAY)
EVERY_PROCESS, POSTMASTER, LATEST_CHILD = slice(None), slice(1), slice(-1, None)


class Fault(Struct, frozen=True):
    name: str
    strike: Callable[[Rig, Server, Random], Coroutine[object, object, None]]
    weight: float
    seconds: float = RECOVERY_SECONDS  # for it and the recovery
    on_postgres: bool = False
    alone: bool = False  # It needs all else to be well, or it breaks every server.
    on_witness: bool = False  # It waits for a checkpoint, so the next faults do not wait for it.


async def kill_server(rig: Rig, server: Server, chance: Random) -> None:
    async def die_unanswered(link: Link, statement: bytes) -> None:
        await link.send_unheard(statement)
        await server.end()

    if chance.random() < 0.5:
        await rig.proxies[server].at_next(chance.choice((APPEND, LEDGER_LOCK)), die_unanswered)
    await server.end(chance.choice((signal.SIGKILL, signal.SIGKILL, signal.SIGTERM)))
    await server.start()


async def freeze_server(rig: Rig, server: Server, chance: Random) -> None:
    with server.frozen():
        await asyncio.sleep(chance.uniform(0.3, 3))


async def freeze_lock_holder(rig: Rig, server: Server, chance: Random) -> None:
    """The server stays frozen until the other, which has to connect afresh, does all the work without it."""
    [other] = (each for each in rig.servers if each is not server)
    with ExitStack() as thaw:

        async def freeze(link: Link, statement: bytes) -> None:
            thaw.enter_context(server.frozen())
            await link.send(statement)

        rig.proxies[server].cut_all()
        await rig.proxies[server].at_next(chance.choice((LEDGER_LOCK, KEYS_LOCK)), freeze)
        rig.proxies[other].cut_all()
        await rig.play_goes_on(other)
        await rig.read_models_catch_up()


async def cut_commit(rig: Rig, server: Server, chance: Random) -> None:
    """The commit goes through, and its answer is dropped."""
    silence = chance.choice((0, 0, 0.5))

    async def drop_answer(link: Link, statement: bytes) -> None:
        await link.send_unheard(statement)
        await asyncio.sleep(silence)
        link.cut()

    await rig.proxies[server].at_next(chance.choice((APPEND, APPEND, COMMIT)), drop_answer)


async def delay_commit(rig: Rig, server: Server, chance: Random) -> None:
    """The server is cut off first, so its statement reaches Postgres during or after the retry."""
    delay = chance.uniform(0, 0.4)

    async def deliver_late(link: Link, statement: bytes) -> None:
        link.server.transport.abort()
        await asyncio.sleep(delay)
        await link.send_unheard(statement)
        link.cut()

    await rig.proxies[server].at_next(chance.choice((APPEND, APPEND, COMMIT)), deliver_late)


async def step_clock(rig: Rig, server: Server, chance: Random) -> None:
    await _step(rig, [server], chance)


async def step_every_clock(rig: Rig, server: Server, chance: Random) -> None:
    await rig.games_are_at_stake()
    await _step(rig, rig.servers, chance)


async def _step(rig: Rig, servers: Sequence[Server], chance: Random) -> None:
    since, seconds = time.time(), chance.choice(CLOCK_STEPS)
    try:
        for server in servers:
            server.clock.set(seconds)
        await asyncio.sleep(chance.uniform(0.5, 1.5))
        await rig.play_goes_on()
    finally:
        for server in servers:
            server.clock.set(0)
        rig.evidence.steps.append(Step(Span(since, time.time()), seconds, of_all=servers == rig.servers))


async def stop_every_server(rig: Rig, server: Server, chance: Random) -> None:
    """Each is killed or frozen. If all are killed, the outage lasts until one has started."""
    killed = [each for each in rig.servers if chance.random() < 0.5]
    await rig.games_are_at_stake()
    with ExitStack() as thaw:
        for each in rig.servers:
            thaw.enter_context(each.frozen())
        await asyncio.gather(*(each.end() for each in killed))
        await _outage(rig, chance)
    async with asyncio.TaskGroup() as starting:
        starts = [starting.create_task(each.start()) for each in killed]
        if len(killed) == len(rig.servers):
            await asyncio.wait(starts, return_when=asyncio.FIRST_COMPLETED)
            down, up = rig.evidence.outages.pop(), time.time() - ANNOUNCING_SECONDS
            rig.evidence.outages.append(Span(down.since, max(down.until, up)))


async def keep_postgres_away(rig: Rig, server: Server, chance: Random) -> None:
    await rig.games_are_at_stake()
    if chance.random() < 0.3:
        rig.only_postgres.kill(EVERY_PROCESS)
        await _outage(rig, chance)
        await rig.postgres.start()
    else:
        with rig.only_postgres.frozen():
            await _outage(rig, chance)


async def withhold_commits(rig: Rig, server: Server, chance: Random) -> None:
    """Postgres answers reads, but each commit waits for a standby that is not there."""
    await rig.games_are_at_stake()
    async with rig.postgres.connected() as connection:
        try:
            await connection.execute("ALTER SYSTEM SET synchronous_standby_names = 'nobody'")
            await connection.execute("SELECT pg_reload_conf()")
            waiting = "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'SyncRep'"
            while not await connection.fetchval(waiting):  # noqa: ASYNC110
                await asyncio.sleep(0.05)
            await _outage(rig, chance)
        finally:
            await connection.execute("ALTER SYSTEM RESET synchronous_standby_names")
            await connection.execute("SELECT pg_reload_conf()")


async def _outage(rig: Rig, chance: Random) -> None:
    """The long one outlasts the servers' own time limits."""
    with rig.outage():
        await asyncio.sleep(13 if chance.random() < 0.2 else SHORTEST_OUTAGE_SECONDS + chance.uniform(0.1, 3))


async def kill_postgres(rig: Rig, server: Server, chance: Random) -> None:
    rig.only_postgres.kill(chance.choice((EVERY_PROCESS, EVERY_PROCESS, POSTMASTER, LATEST_CHILD)))
    await asyncio.sleep(chance.uniform(0.2, 1))
    await rig.postgres.start()


async def restart_postgres(rig: Rig, server: Server, chance: Random) -> None:
    await rig.only_postgres.stop()
    await asyncio.sleep(chance.uniform(0, 1))
    await rig.postgres.start()


async def freeze_postgres(rig: Rig, server: Server, chance: Random) -> None:
    with rig.only_postgres.frozen():
        await asyncio.sleep(chance.uniform(0.3, 2.5))


async def fill_disk(rig: Rig, server: Server, chance: Random) -> None:
    """The disk stays full until a client has been turned away for it, or no server is left to do that."""
    counts = rig.evidence.counts
    with rig.disk.full():
        before = counts["answers of 503"]
        with suppress(*DATABASE_AWAY, asyncpg.PostgresError):  # Postgres may have given up already.
            match chance.choice(("nothing more", "new segment", "crash")):
                case "new segment":  # If there is no old one to reuse, Postgres panics.
                    async with rig.postgres.connected() as connection:
                        await connection.execute("SELECT pg_switch_wal()")
                case "crash":
                    rig.only_postgres.kill(LATEST_CHILD)
        while counts["answers of 503"] == before and any(each.url for each in rig.servers):  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        await asyncio.sleep(chance.uniform(0.2, 1.5))
    await asyncio.sleep(0.2)
    await rig.postgres.start()


async def witness_lies(rig: Rig, server: Server, chance: Random) -> None:
    witness, lie = _witness_for(rig, server), chance.choice(LIES)

    async def answer(body: str) -> Reply:
        witness.has_lied = True
        return lie(witness, Submission.parse(body).checkpoint)

    await witness.at_next(answer)


async def witness_hangs(rig: Rig, server: Server, chance: Random) -> None:
    """It cosigns at once, and answers late or too late."""
    witness, silence = _witness_for(rig, server), chance.choice((2, ANSWER_SECONDS + 0.5))

    async def answer(body: str) -> Reply | None:
        reply = await witness.honest_reply(body)
        await asyncio.sleep(silence)
        return reply

    await witness.at_next(answer)


async def witness_vanishes(rig: Rig, server: Server, chance: Random) -> None:
    """Before or after it has cosigned. The real one is then killed, and must remember."""
    witness, cosigns = _witness_for(rig, server), chance.random() < 0.5

    async def answer(body: str) -> None:
        if cosigns:
            await witness.honest_reply(body)
            if witness.server:
                await witness.server.end()
                await witness.server.start()

    await witness.at_next(answer)


def _witness_for(rig: Rig, server: Server) -> Witness:
    """A blow names a server, and there are as many witnesses."""
    return rig.witnesses[rig.servers.index(server)]


FULL_DISK = Fault("fill the disk", fill_disk, 3, on_postgres=True)
FAULTS = (
    Fault("kill a server", kill_server, 4),
    Fault("freeze a server", freeze_server, 3),
    Fault("freeze a server that holds a lock", freeze_lock_holder, 1, alone=True),
    Fault("drop a commit's answer", cut_commit, 5),
    Fault("deliver a commit late", delay_commit, 3),
    Fault("step a clock", step_clock, 2),
    Fault("kill Postgres", kill_postgres, 4, on_postgres=True),
    Fault("restart Postgres", restart_postgres, 2, on_postgres=True),
    Fault("freeze Postgres", freeze_postgres, 2, on_postgres=True),
    FULL_DISK,
    Fault("step every clock", step_every_clock, 1, alone=True),
    Fault("stop every server", stop_every_server, 0.4, alone=True),
    Fault("keep Postgres away", keep_postgres_away, 0.3, on_postgres=True),
    Fault("withhold every commit", withhold_commits, 0.2, on_postgres=True),
    Fault("a witness lies", witness_lies, 3, on_witness=True),
    Fault("a witness hangs", witness_hangs, 1, on_witness=True),
    Fault("a witness vanishes", witness_vanishes, 1, on_witness=True),
)
