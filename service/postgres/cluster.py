"""Shares one private cluster among processes: the first in starts Postgres, the last out stops it."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from service.errors import Unusable
from service.postgres import postmaster
from service.postgres.creation import ensure_cluster, make_folders
from service.postgres.layout import Layout
from service.postgres.locks import locked, locked_if_free
from service.postgres.signals import unwinding_on_termination


@contextmanager
def private_cluster(data: Path) -> Iterator[str]:
    """Yields the URL of the database in the data folder, which is created if it is new."""
    with unwinding_on_termination(), ExitStack() as stack:
        with _explained(data):
            layout = Layout.of(data)
            make_folders(data, layout)
            stack.callback(_stop_if_unused, layout)
            stack.enter_context(locked(layout.users, shared=True))
            with locked(layout.home):
                ensure_cluster(layout)
                postmaster.start(layout)
            url = layout.url
        yield url


def keep_running(data: Path) -> None:
    """Starts Postgres again if it has died; for a process that is inside `private_cluster`.

    It returns when Postgres takes connections, which after a crash may be slow: call it in a daemon thread.
    """
    with _explained(data):
        layout = Layout.of(data)
        if postmaster.is_serving(layout):
            return
        try:
            with locked(layout.home):
                postmaster.start(layout)
        finally:
            _stop_if_unused(layout)  # The caller's process may have left meanwhile.


def _stop_if_unused(layout: Layout) -> None:
    # The cluster may never have been made, may have been removed since, or may be another user's.
    with suppress(FileNotFoundError, PermissionError), locked_if_free(layout.users) as unused:
        if unused:
            postmaster.stop(layout)
            if not postmaster.is_alive(layout):
                shutil.rmtree(layout.socket_folder, ignore_errors=True)


@contextmanager
def _explained(data: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = "Not a folder" if isinstance(error, FileExistsError) else error.strerror
        place = f" ({error.filename})" if error.filename else ""
        raise Unusable(
            f"Cannot keep a database in {data}: {cause}{place}. "
            "Give --data a folder that you own and can write to, or give --database-url."
        ) from error
