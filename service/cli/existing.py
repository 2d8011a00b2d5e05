"""Opens the database for a command that would have nothing to do on a new one."""

from collections.abc import Iterator
from contextlib import contextmanager

from service.cli.database import Storage
from service.errors import Unusable
from service.postgres.layout import Layout
from service.postgres.signals import unwinding_on_termination


def has_database(storage: Storage) -> bool:
    return bool(storage.database_url) or Layout.of(storage.data).cluster.exists()


@contextmanager
def existing_database(storage: Storage) -> Iterator[str]:
    """A mistyped data folder is not created."""
    if not has_database(storage):
        raise Unusable(f"There is no database in {storage.data}. Check --data, or give --database-url.")
    with unwinding_on_termination(), storage.url() as url:
        yield url
