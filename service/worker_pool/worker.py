"""A worker process: it reads tasks from standard input, and writes each result to standard output."""

import os
import pickle
import signal
import sys
import threading
from queue import SimpleQueue
from typing import BinaryIO

from service.worker_pool.tasks import LENGTH, Message, framed

GRACE_SECONDS = 5


def main(niceness: int) -> None:
    os.nice(niceness)
    results = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # A stray print must not get into the results.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    messages: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(os.fdopen(os.dup(0), "rb"), messages), daemon=True).start()
    while True:
        message: Message = pickle.loads(messages.get())
        # Compiled code that hangs would never let `_listen` run, so the kernel ends it.
        signal.alarm(message.seconds + GRACE_SECONDS)
        if message.preparation:
            message.preparation.run()
        result = framed(message.task.run())
        signal.alarm(0)
        results.write(result)
        results.flush()


def _listen(pipe: BinaryIO, messages: SimpleQueue[bytes]) -> None:
    """The pipe closes however the server ends, and then this process ends too, even in mid-task."""
    while len(header := pipe.read(LENGTH.size)) == LENGTH.size:
        [length] = LENGTH.unpack(header)
        if len(message := pipe.read(length)) == length:
            messages.put(message)
    os._exit(0)


if __name__ == "__main__":
    main(int(sys.argv[1]))
