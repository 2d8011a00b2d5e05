"""The run's own Postgres, and the ways to stop it."""

import asyncio
import os
import signal
import subprocess
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager, suppress
from typing import Protocol

import asyncpg

from events.store.database import Connection
from service.postgres import postmaster
from service.postgres.layout import Layout


class Store(Protocol):
    """One Postgres, or a cluster."""

    def connected(self) -> AbstractAsyncContextManager[Connection]: ...

    async def start(self) -> None: ...


class Postgres:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout

    @asynccontextmanager
    async def connected(self) -> AsyncIterator[Connection]:
        """Straight to Postgres, past the proxy."""
        connection = await asyncpg.connect(self.layout.url, timeout=10)
        try:
            yield connection
        finally:
            connection.terminate()

    async def prepare(self) -> None:
        """Keep the write-ahead log within the small disk."""
        async with self.connected() as connection:
            if await connection.fetchval("SHOW fsync") != "on":
                raise RuntimeError("Postgres runs without fsync")
            await connection.execute("ALTER SYSTEM SET min_wal_size = '32MB'")
            await connection.execute("ALTER SYSTEM SET max_wal_size = '48MB'")
            await connection.execute("SELECT pg_reload_conf()")

    async def start(self) -> None:
        """Returns once Postgres answers, whether it was down, recovering or well."""
        await asyncio.to_thread(postmaster.start, self.layout)

    async def stop(self) -> None:
        await asyncio.to_thread(postmaster.stop, self.layout)

    @contextmanager
    def frozen(self) -> Iterator[list[int]]:
        """Gives the ids, the postmaster's first. While it stands still none is reaped, so none is reused."""
        head = postmaster.recorded_pid(self.layout)
        if head is None or not postmaster.is_alive(self.layout):
            raise ProcessLookupError("Postgres is not running")
        family = [head]
        try:
            os.kill(head, signal.SIGSTOP)
            family += map(int, subprocess.run(["pgrep", "-P", str(head)], capture_output=True).stdout.split())
            send(signal.SIGSTOP, family)
            yield family
        finally:
            send(signal.SIGCONT, reversed(family))

    def kill(self, which: slice) -> None:
        with self.frozen() as family:
            send(signal.SIGKILL, reversed(family[which]))
            del family[which]


def send(number: signal.Signals, pids: Iterable[int]) -> None:
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, number)
