"""One `vortejo serve` process, which reaches Postgres through a proxy of its own."""

import asyncio
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from subprocess import PIPE

from benchmarks.faults.proxy import Proxy
from benchmarks.faults.wall_clock import WallClock

ROOT = Path(__file__).parents[2]
UNUSABLE = 2  # the exit status of a server that finds no database


async def python(*arguments: str | Path, errors: int, **more: str) -> asyncio.subprocess.Process:
    """Out of reach of Ctrl-C, and of settings that are meant for a real server."""
    variables = {name: value for name, value in os.environ.items() if not name.startswith("VORTEJO_")}
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", *arguments),
        stdin=PIPE,
        stdout=PIPE,
        stderr=errors,
        cwd=ROOT,
        env=variables | more,
        start_new_session=True,
    )


class Server:
    def __init__(self, name: str, folder: Path, postgres: Path) -> None:
        self.name = name
        self.proxy = Proxy(folder / name, postgres)
        self.clock = WallClock(folder / f"{name}.clock")
        self.log = folder / f"{name}.log"
        self.receipts = 0  # that it has given
        self._key_file = folder / "signing.key"
        self._process: asyncio.subprocess.Process | None = None
        self._url: str | None = None

    @property
    def url(self) -> str | None:
        """None while it is down, since its port may be anyone's by then."""
        return self._url if self._process and self._process.returncode is None else None

    async def start(self) -> None:
        """Tries again while the database is away, as a supervisor would."""
        serve = "benchmarks.faults.tethered", "serve", "--port=0", "--limits=off"
        storage = "--database-url", self.proxy.url, "--key-file", self._key_file
        while True:
            with self.log.open("ab") as log:
                process = await python(*serve, *storage, errors=log.fileno(), **self.clock.variables)
            self._process = process
            if process.stdout and (line := await process.stdout.readline()):
                self._url = line.split()[-1].decode()
                return
            if await process.wait() != UNUSABLE:
                raise RuntimeError(f"Server {self.name} did not start:\n{self.log.read_text()[-2000:]}")

    async def end(self, number: signal.Signals = signal.SIGKILL) -> None:
        self._url = None
        self._send(number)
        if self._process:
            await self._process.wait()

    @contextmanager
    def frozen(self) -> Iterator[None]:
        self._send(signal.SIGSTOP)
        try:
            yield
        finally:
            self._send(signal.SIGCONT)

    def _send(self, number: signal.Signals) -> None:
        if self._process and self._process.returncode is None:
            with suppress(ProcessLookupError):
                self._process.send_signal(number)
