"""`vortejo` with a clock that is off by the seconds last read from standard input, until that closes."""

import os
import signal
import sys
import threading

from events.instant import Instant, later
from service import clock
from service.cli.main import main


class SteppedClock:
    def __init__(self, true: clock.Clock) -> None:
        self._true = true
        self._seconds = 0.0

    def __call__(self) -> Instant:
        return later(self._true(), self._seconds)

    def obey(self) -> None:
        # Unbuffered, since a thread that holds the lock of sys.stdin would upset the interpreter's exit.
        for line in os.fdopen(sys.stdin.fileno(), "rb", buffering=0):
            self._seconds = float(line)
        os.kill(os.getpid(), signal.SIGTERM)


if __name__ == "__main__":
    stepped = SteppedClock(clock.system_clock)
    clock.system_clock = stepped  # `main` imports the server only after this.
    threading.Thread(target=stepped.obey, daemon=True).start()
    main()
