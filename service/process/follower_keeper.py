"""Starts the follower's process, and replaces it if it ends or falls silent."""

import logging
import socket
import threading
import time
from multiprocessing.connection import wait
from typing import Self

from service.process.child import Child
from service.process.logs import LogFormat

# Silence is counted in looks and not by a clock, so that the time for which we were frozen is no part of it.
LOOK_SECONDS = 1
SILENT_LOOKS = 10
STARTING_LOOKS = 60
RETRY_SECONDS = 2
STOP_SECONDS = 0.5

log = logging.getLogger(__name__)


class FollowerKeeper:
    """It holds both ends of each worker's line, so a line outlasts the processes that use it."""

    def __init__(self, url: str, log_format: LogFormat, workers: int) -> None:
        pairs = [socket.socketpair(socket.AF_UNIX, socket.SOCK_DGRAM) for _ in range(workers)]
        self.lines = [workers_end for workers_end, _ in pairs]
        self._followers_ends = [followers_end for _, followers_end in pairs]
        self._url = url
        self._log_format = log_format
        self._stop, self._stopped = socket.socketpair()
        self._thread = threading.Thread(target=self._keep, name="follower", daemon=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop.close()
        if self._thread.is_alive():
            self._thread.join()
        for end in (self._stopped, *self.lines, *self._followers_ends):
            end.close()

    def start(self) -> None:
        """Call it once a worker serves, and so has prepared the database and the key."""
        self._thread.start()

    def _keep(self) -> None:
        while True:
            try:
                cause = self._run_one()
            except OSError as error:
                cause = f"it could not start: {error.strerror}"
            # A service manager may have sent its signal to all our processes at once, and that is no fault.
            if wait([self._stopped], RETRY_SECONDS):
                return
            log.error("The follower's process will be replaced: %s", cause)

    def _run_one(self) -> str:
        """Returns, with the cause, once that process is gone."""
        lines = [end.fileno() for end in self._followers_ends]
        child = Child("service.process.follower", (self._url, self._log_format, lines), lines)
        try:
            has_hung = self._falls_silent(child)
        finally:
            child.process.terminate()
            child.close(time.monotonic() + STOP_SECONDS)
        return "it fell silent" if has_hung else f"it ended with status {child.process.returncode}"

    def _falls_silent(self, child: Child) -> bool:
        """False as soon as it ends, or the server stops."""
        looks_left = STARTING_LOOKS
        while looks_left:
            ready = wait([child.reports, self._stopped], LOOK_SECONDS)
            if self._stopped in ready or (ready and not child.listen()):
                return False
            looks_left = SILENT_LOOKS if ready else looks_left - 1
        return True
