"""One of several server processes on one port. It lives as long as its standard input is open."""

import os
import pickle
import signal
import socket
import sys
import threading

from msgspec import Struct

from service.counters import Counters
from service.errors import Unusable
from service.http.server import serve
from service.process.logs import LogFormat, start_logging
from service.process.signals import run_until_signal
from service.settings import Settings

READY = b"\n"  # Anything else that a worker reports is why it gave up.
ORPHAN_SECONDS = 4


class WorkerSetup(Struct, frozen=True):
    """Sent through a pipe, since arguments would show the database's password to the whole machine."""

    settings: Settings
    log_format: LogFormat
    listeners: list[int]  # a descriptor for each worker
    counters: int  # a descriptor


def main(number: int, reports: int) -> None:
    try:
        setup: WorkerSetup = pickle.load(sys.stdin.buffer)
    except EOFError:
        return
    for descriptor in (setup.listeners[number], setup.counters, reports):
        os.set_inheritable(descriptor, False)
    start_logging(setup.log_format)
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    counters = Counters(setup.counters, len(setup.listeners), number)
    listener = socket.socket(fileno=setup.listeners[number])
    try:
        run_until_signal(serve(setup.settings, listener, lambda: os.write(reports, READY), counters))
    except Unusable as error:
        os.write(reports, str(error).encode(errors="replace"))
        sys.exit(2)


def _stop_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    signal.alarm(ORPHAN_SECONDS)  # Nobody is left to kill a worker that hangs.
    os.kill(os.getpid(), signal.SIGTERM)
