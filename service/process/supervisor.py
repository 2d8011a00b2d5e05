"""Starts a server's workers, replaces any that ends, and stops them all."""

import logging
import os
import pickle
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from tempfile import TemporaryFile

from service.counters import ROW_BYTES, Cell, Counters
from service.errors import Unusable
from service.http.server import BACKLOG
from service.process.logs import LogFormat
from service.process.worker import READY, WorkerSetup
from service.settings import Settings

POLL_SECONDS = 0.1
RETRY_SECONDS = 2  # after a replacement that could not start, as when the database is away
STOP_SECONDS = 2.5

_PROGRAM = "import sys; from service.process.worker import main; main(*map(int, sys.argv[1:]))"

log = logging.getLogger(__name__)


class Worker:
    """A fresh interpreter, since a fork would inherit the locks of the thread that minds Postgres."""

    def __init__(self, setup: WorkerSetup, number: int) -> None:
        self.number = number
        self._said = b""
        self._reports, theirs = os.pipe()
        os.set_blocking(self._reports, False)
        # In a group of its own, it hears of Ctrl-C only from us.
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", _PROGRAM, str(number), str(theirs)],
            bufsize=0,
            stdin=subprocess.PIPE,
            pass_fds=(setup.listeners[number], setup.counters, theirs),
            start_new_session=True,
        )
        os.close(theirs)
        assert self.process.stdin
        self._lifeline = self.process.stdin
        with suppress(BrokenPipeError):
            self._lifeline.write(pickle.dumps(setup))

    def has_served(self) -> bool:
        return self._heard().startswith(READY)

    def complaint(self) -> str:
        return self._heard().removeprefix(READY).decode(errors="replace")

    def close(self, by: float) -> None:
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(max(0, by - time.monotonic()))
        self.process.kill()
        self.process.wait()
        self._lifeline.close()
        os.close(self._reports)

    def _heard(self) -> bytes:
        with suppress(BlockingIOError):
            self._said += os.read(self._reports, 65536)
        return self._said


def supervise(
    settings: Settings, listener: socket.socket, count: int, log_format: LogFormat, ready: Callable[[], None]
) -> None:
    """Runs until a signal unwinds the stack, or a worker gives up for good."""
    workers: dict[int, Worker] = {}
    with TemporaryFile() as shared, _one_for_each(listener, count) as listeners:
        shared.write(bytes(count * ROW_BYTES))
        shared.flush()
        setup = WorkerSetup(settings, log_format, [each.fileno() for each in listeners], shared.fileno())
        try:
            for number in range(count):
                workers[number] = Worker(setup, number)
            _wait_until_serving(workers)
            ready()
            _keep_replacing(workers, setup)
        finally:
            for worker in workers.values():
                worker.process.terminate()
            by = time.monotonic() + STOP_SECONDS
            for worker in workers.values():
                worker.close(by)


@contextmanager
def _one_for_each(listener: socket.socket, count: int) -> Iterator[list[socket.socket]]:
    """On one socket, whichever worker is awake takes most connections. Linux deals them out among several.

    The port was first taken without SO_REUSEPORT, so that a second server cannot join in unnoticed.
    """
    if sys.platform != "linux":
        yield [listener] * count
        return
    place, family = listener.getsockname(), listener.family
    listener.close()
    with ExitStack() as stack:
        yield [
            stack.enter_context(socket.create_server(place, family=family, backlog=BACKLOG, reuse_port=True))
            for _ in range(count)
        ]


def _wait_until_serving(workers: dict[int, Worker]) -> None:
    while not all(worker.has_served() for worker in workers.values()):
        for worker in workers.values():
            if (status := worker.process.poll()) is not None:
                raise Unusable(worker.complaint() or f"A worker ended with status {status} as it started.")
        time.sleep(POLL_SECONDS)


def _keep_replacing(workers: dict[int, Worker], setup: WorkerSetup) -> None:
    due: dict[int, float] = {}
    while True:
        time.sleep(POLL_SECONDS)
        for worker in [each for each in workers.values() if each.process.poll() is not None]:
            served, complaint = worker.has_served(), worker.complaint()
            if served and complaint:
                raise Unusable(complaint)
            cause = complaint or f"status {worker.process.returncode}"
            log.error("Worker %d has ended and will be replaced: %s", worker.process.pid, cause)
            workers.pop(worker.number).close(0)
            Counters(setup.counters, len(setup.listeners), worker.number).own[Cell.WATCHERS] = 0
            due[worker.number] = time.monotonic() + (0 if served else RETRY_SECONDS)
        for number in [each for each, moment in due.items() if moment <= time.monotonic()]:
            workers[number] = Worker(setup, number)
            del due[number]
