"""A worker process: it reads orders from standard input and answers each on standard output."""

import os
import signal
import sys
import threading
from queue import SimpleQueue
from typing import BinaryIO

import msgspec

from service.bots.errands import LENGTH, Order, framed

GRACE_SECONDS = 5


def main(niceness: int) -> None:
    os.nice(niceness)
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # A stray print must not get into the answers.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    orders: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(os.fdopen(os.dup(0), "rb"), orders), daemon=True).start()

    from service.bots.thinking import Thinker  # Only now, so that even a first compile ends with the server.

    thinker = Thinker()
    while True:
        order = msgspec.msgpack.decode(orders.get(), type=Order)
        # Compiled code that hangs would never let `_listen` run, so the kernel ends it.
        signal.alarm(order.seconds + GRACE_SECONDS)
        answer = msgspec.json.encode(thinker.carry_out(order))
        signal.alarm(0)
        answers.write(framed(answer))
        answers.flush()


def _listen(pipe: BinaryIO, orders: SimpleQueue[bytes]) -> None:
    """The pipe closes however the server ends, and then this process ends too, even in mid-thought."""
    while len(header := pipe.read(LENGTH.size)) == LENGTH.size:
        [length] = LENGTH.unpack(header)
        if len(order := pipe.read(length)) == length:
            orders.put(order)
    os._exit(0)


if __name__ == "__main__":
    main(int(sys.argv[1]))
