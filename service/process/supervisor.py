"""Starts a server's workers, replaces any that ends, and stops them all."""

import logging
import socket
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from tempfile import TemporaryFile

from service.counters import ROW_BYTES, Cell, Counters
from service.errors import Unusable
from service.http.server import BACKLOG
from service.process.child import Child
from service.process.logs import LogFormat
from service.process.worker import READY, WorkerSetup
from service.settings import Settings

POLL_SECONDS = 0.1
RETRY_SECONDS = 2  # after a replacement that could not start, as when the database is away
STOP_SECONDS = 2.5

log = logging.getLogger(__name__)


class Worker(Child):
    def __init__(self, setup: WorkerSetup, number: int) -> None:
        super().__init__("service.process.worker", (setup, number), setup.descriptors(number))
        self.number = number
        self._said = b""

    def has_served(self) -> bool:
        return self._heard().startswith(READY)

    def complaint(self) -> str:
        return self._heard().removeprefix(READY).decode(errors="replace")

    def _heard(self) -> bytes:
        self._said += self.listen()
        return self._said


def supervise(
    settings: Settings,
    listener: socket.socket,
    count: int,
    log_format: LogFormat,
    ready: Callable[[], None],
    follower_lines: Sequence[socket.socket],
) -> None:
    """Runs until a signal unwinds the stack, or a worker gives up for good."""
    workers: dict[int, Worker] = {}
    with TemporaryFile() as shared, _one_for_each(listener, count) as listeners:
        shared.write(bytes(count * ROW_BYTES))
        shared.flush()
        ports, lines = [each.fileno() for each in listeners], [each.fileno() for each in follower_lines]
        setup = WorkerSetup(settings, log_format, ports, shared.fileno(), lines)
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
