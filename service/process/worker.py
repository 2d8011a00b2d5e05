"""One of several server processes on one port. It lives as long as its standard input is open."""

import os
import pickle
import signal
import socket
import sys
import threading

from msgspec import Struct

from service.errors import Unusable
from service.process.logs import LogFormat, start_logging
from service.process.signals import run_until_signal
from service.process.tally import Tally
from service.server import serve
from service.settings import Settings

READY = b"\n"  # Anything else that a worker reports is why it gave up.
ORPHAN_SECONDS = 4


class Orders(Struct, frozen=True):
    """Sent through a pipe, since arguments would show the database's password to the whole machine."""

    settings: Settings
    log_format: LogFormat
    listeners: list[int]  # a descriptor for each worker
    tally: int  # a descriptor


def main(number: int, reports: int) -> None:
    try:
        orders: Orders = pickle.load(sys.stdin.buffer)
    except EOFError:
        return
    for descriptor in (orders.listeners[number], orders.tally, reports):
        os.set_inheritable(descriptor, False)
    start_logging(orders.log_format)
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    tally = Tally(orders.tally, len(orders.listeners), number)
    listener = socket.socket(fileno=orders.listeners[number])
    try:
        run_until_signal(serve(orders.settings, listener, lambda: os.write(reports, READY), tally))
    except Unusable as error:
        os.write(reports, str(error).encode(errors="replace"))
        sys.exit(2)


def _stop_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    signal.alarm(ORPHAN_SECONDS)  # Nobody is left to kill a worker that hangs.
    os.kill(os.getpid(), signal.SIGTERM)
