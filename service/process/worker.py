"""One of several server processes on one port."""

import os
import socket
import sys

from msgspec import Struct

from service.counters import Counters
from service.errors import Unusable
from service.http.server import serve
from service.process.logs import LogFormat, start_logging
from service.process.signals import run_until_signal
from service.settings import Settings

READY = b"\n"  # Anything else that a worker reports is why it gave up.


class WorkerSetup(Struct, frozen=True):
    settings: Settings
    log_format: LogFormat
    listeners: list[int]  # a descriptor for each worker
    counters: int  # a descriptor
    follower_lines: list[int]  # a descriptor for each worker, if the follower has a process of its own

    def descriptors(self, number: int) -> list[int]:
        return [self.listeners[number], self.counters, *self.follower_lines[number : number + 1]]


def main(reports: int, setup: WorkerSetup, number: int) -> None:
    start_logging(setup.log_format)
    counters = Counters(setup.counters, len(setup.listeners), number)
    listener = socket.socket(fileno=setup.listeners[number])
    line = socket.socket(fileno=setup.follower_lines[number]) if setup.follower_lines else None
    try:
        run_until_signal(serve(setup.settings, listener, lambda: os.write(reports, READY), counters, line))
    except Unusable as error:
        os.write(reports, str(error).encode(errors="replace"))
        sys.exit(2)
