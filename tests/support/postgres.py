"""A pytest plugin: one real Postgres for each test process, and a new database for whoever asks."""

import asyncio
import atexit
import shutil
import tempfile
import uuid
from contextlib import asynccontextmanager, suppress
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import asyncpg
import pytest

from service.postgres.cluster import private_cluster
from service.postgres.creation import ensure_cluster, make_folders
from service.postgres.layout import Layout


@cache
def _unused_cluster():
    data = Path(tempfile.mkdtemp(prefix="vortejo-tests-"))
    atexit.register(shutil.rmtree, data)
    layout = Layout.of(data)
    make_folders(data, layout)
    ensure_cluster(layout)
    return layout.cluster


def place_cluster(data, **settings):
    """Puts a stopped cluster in a data folder. It is a copy, which is quicker than making one."""
    layout = Layout.of(data)
    make_folders(data, layout)
    shutil.copytree(_unused_cluster(), layout.cluster)
    ensure_cluster(layout)
    with (layout.cluster / "postgresql.conf").open("a") as file:
        file.writelines(f"{name} = '{value}'\n" for name, value in settings.items())


@pytest.fixture(scope="session")
def cluster_url():
    """The URL of a cluster that does not wait for the disk. Tests share it, so none may kill it."""
    with tempfile.TemporaryDirectory(prefix="vortejo-tests-") as data:
        place_cluster(Path(data), fsync="off", full_page_writes="off", shared_buffers="32MB")
        with private_cluster(Path(data)) as url:
            # A loop of its own, since asyncio.run would unset the one that pytest-asyncio has installed.
            with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
                runner.run(_compress_quickly(url))
            yield url


async def _compress_quickly(url):
    """Most databases come to hold a word list, which Postgres's own method is slow to compress."""
    with suppress(asyncpg.InvalidParameterValueError):  # Postgres can be built without lz4.
        await configure(url, default_toast_compression="lz4")


async def configure(url, **settings):
    changes = [f"ALTER SYSTEM SET {name} = '{value}'" for name, value in settings.items()]
    await execute(url, *changes, "SELECT pg_reload_conf()")


@asynccontextmanager
async def fresh_database(cluster_url, template=None):
    """Yields the URL of a new database: empty, or a copy of `template` (a name or a URL) that is idle."""
    name = f"test_{uuid.uuid4().hex}"
    original = urlsplit(template or "template0").path.removeprefix("/")
    await execute(cluster_url, f'CREATE DATABASE {name} TEMPLATE "{original}" STRATEGY file_copy')
    try:
        yield urlsplit(cluster_url)._replace(path=f"/{name}").geturl()
    finally:
        await execute(cluster_url, f"DROP DATABASE {name} WITH (FORCE)")


async def execute(url, *statements):
    """Runs the statements on a connection of their own; gives the first value that the last returns."""
    connection = await asyncpg.connect(url)
    try:
        return [await connection.fetchval(statement) for statement in statements][-1]
    finally:
        await connection.close()
