"""One `vortejo serve` process, with a wall clock of its own."""

import asyncio
import os
import signal
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from subprocess import PIPE, STDOUT

from benchmarks.faults.wall_clock import WallClock

ROOT = Path(__file__).parents[2]
LOOPBACK = "127.0.0.1"
UNUSABLE = 2  # the exit status of a server that finds no database


async def python(
    *arguments: str | Path, errors: int, launcher: Sequence[str] = (), variables: Mapping[str, str] = {}
) -> asyncio.subprocess.Process:
    """Out of reach of Ctrl-C, and of settings that are meant for a real server."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("VORTEJO_")}
    return await asyncio.create_subprocess_exec(
        *(*launcher, sys.executable, "-m", *arguments),
        stdin=PIPE,
        stdout=PIPE,
        stderr=errors,
        cwd=ROOT,
        env={**inherited, **variables},
        start_new_session=True,
    )


async def command(*arguments: str | Path) -> tuple[int, str]:
    """Runs `vortejo`, and gives its exit status and all that it wrote."""
    process = await python("service", *arguments, errors=STDOUT)
    try:
        output, _ = await process.communicate()
        return await process.wait(), output.decode()
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()


class Server:
    def __init__(
        self,
        name: str,
        folder: Path,
        database_url: str,
        host: str = LOOPBACK,
        launcher: Sequence[str] = (),
        key: str = "signing",
    ) -> None:
        """The servers of one site name the same `key`. A `launcher` must exec what is put after it."""
        self.name = name
        self.storage = "--database-url", database_url, "--key-file", str(folder / f"{key}.key")
        self.options: list[str] = []  # further ones, for its next start
        self.clock = WallClock(folder / f"{name}.clock")
        self.log = folder / f"{name}.log"
        self.receipts = 0  # that it has given
        self._host = host
        self._launcher = launcher
        self._process: asyncio.subprocess.Process | None = None
        self._url: str | None = None

    @property
    def url(self) -> str | None:
        """None while it is down, since its port may be anyone's by then."""
        return self._url if self._process and self._process.returncode is None else None

    async def start(self) -> None:
        """Tries again while the database is away, as a supervisor would."""
        serve = "benchmarks.faults.tethered", "serve", f"--host={self._host}", "--port=0", "--limits=off"
        while True:
            with self.log.open("ab") as log:
                process = await python(
                    *serve,
                    *self.storage,
                    *self.options,
                    errors=log.fileno(),
                    launcher=self._launcher,
                    variables=self.clock.variables,
                )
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
