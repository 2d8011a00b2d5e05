"""`vortejo` that stops when its standard input closes, so that it never outlives a run that is killed."""

import os
import signal
import sys
import threading

from service.cli.main import main


def stop_at_end_of_input() -> None:
    # Unbuffered, since a thread that holds the lock of sys.stdin would upset the interpreter's exit.
    os.read(sys.stdin.fileno(), 1)
    os.kill(os.getpid(), signal.SIGTERM)


if __name__ == "__main__":
    threading.Thread(target=stop_at_end_of_input, daemon=True).start()
    main()
