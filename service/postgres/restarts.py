"""Starts the private cluster again whenever it dies under a running server."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from service.errors import Unusable
from service.postgres.cluster import keep_running

CHECK_SECONDS = 1

log = logging.getLogger(__name__)


@contextmanager
def kept_running(data: Path) -> Iterator[None]:
    """For use inside `private_cluster`. The thread is a daemon, so a slow recovery cannot hold up exit."""
    done = threading.Event()
    thread = threading.Thread(
        target=_restart_when_dead, args=(data, done), name="keep Postgres running", daemon=True
    )
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join(0.3)  # A Postgres that is being launched records its id, by which it will be stopped.


def _restart_when_dead(data: Path, done: threading.Event) -> None:
    failing = False
    while not done.wait(CHECK_SECONDS):
        try:
            keep_running(data)
        except Unusable as error:
            if not failing:
                log.error("%s", error)
            failing = True
        else:
            failing = False
