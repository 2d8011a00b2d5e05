"""The faults. Each breaks something, holds it broken for a while, and puts it back."""

import asyncio
import signal
from collections.abc import Callable, Coroutine
from contextlib import ExitStack, suppress
from random import Random

import asyncpg
from msgspec import Struct

from benchmarks.faults.proxy import APPEND, COMMIT, KEYS_LOCK, LEDGER_LOCK, Link
from benchmarks.faults.rig import Rig
from benchmarks.faults.servers import Server
from events.instant import DAY, HOUR
from service.database import DATABASE_AWAY

CLOCK_STEPS = (-DAY, -HOUR, -30, -1.5, 1.5, 30, HOUR, 3 * DAY)
EVERY_PROCESS, POSTMASTER, LATEST_CHILD = slice(None), slice(1), slice(-1, None)


class Fault(Struct, frozen=True):
    name: str
    strike: Callable[[Rig, Server, Random], Coroutine[object, object, None]]
    weight: int
    on_postgres: bool = False
    alone: bool = False  # It needs all else to be well.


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
    server.clock.set(chance.choice(CLOCK_STEPS))
    await asyncio.sleep(chance.uniform(0.5, 1.5))
    await rig.play_goes_on()
    server.clock.set(0)


async def kill_postgres(rig: Rig, server: Server, chance: Random) -> None:
    rig.postgres.kill(chance.choice((EVERY_PROCESS, EVERY_PROCESS, POSTMASTER, LATEST_CHILD)))
    await asyncio.sleep(chance.uniform(0.2, 1))
    await rig.postgres.start()


async def restart_postgres(rig: Rig, server: Server, chance: Random) -> None:
    await rig.postgres.stop()
    await asyncio.sleep(chance.uniform(0, 1))
    await rig.postgres.start()


async def freeze_postgres(rig: Rig, server: Server, chance: Random) -> None:
    # The long one outlasts the servers' own time limits.
    with rig.postgres.frozen():
        await asyncio.sleep(13 if chance.random() < 0.12 else chance.uniform(0.3, 3))


async def fill_disk(rig: Rig, server: Server, chance: Random) -> None:
    """The disk stays full until a client has been turned away for it."""
    counts = rig.evidence.counts
    with rig.disk.full():
        before = counts["answers of 503"]
        with suppress(*DATABASE_AWAY, asyncpg.PostgresError):  # Postgres may have given up already.
            match chance.choice(("nothing more", "new segment", "crash")):
                case "new segment":  # If there is no old one to reuse, Postgres panics.
                    async with rig.postgres.connected() as connection:
                        await connection.execute("SELECT pg_switch_wal()")
                case "crash":
                    rig.postgres.kill(LATEST_CHILD)
        while counts["answers of 503"] == before:  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        await asyncio.sleep(chance.uniform(0.2, 1.5))
    await asyncio.sleep(0.2)
    await rig.postgres.start()


FULL_DISK = Fault("fill the disk", fill_disk, 3, on_postgres=True)
FAULTS = (
    Fault("kill a server", kill_server, 4),
    Fault("freeze a server", freeze_server, 3),
    Fault("freeze a server that holds a lock", freeze_lock_holder, 1, alone=True),
    Fault("drop a commit's answer", cut_commit, 5),
    Fault("deliver a commit late", delay_commit, 3),
    Fault("step a clock", step_clock, 3),
    Fault("kill Postgres", kill_postgres, 4, on_postgres=True),
    Fault("restart Postgres", restart_postgres, 2, on_postgres=True),
    Fault("freeze Postgres", freeze_postgres, 2, on_postgres=True),
    FULL_DISK,
)
