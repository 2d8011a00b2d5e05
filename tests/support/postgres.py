"""A pytest plugin: one real Postgres for each test process, and a new database for whoever asks."""

import asyncio
import tempfile
import uuid
from contextlib import asynccontextmanager
from pathlib import Path
from urllib.parse import urlsplit

import asyncpg
import pytest

from service.postgres.cluster import private_cluster


@pytest.fixture(scope="session")
def cluster_url():
    """The URL of a cluster that does not wait for the disk. Tests share it, so none may kill it."""
    with tempfile.TemporaryDirectory(prefix="vortejo-tests-") as data, private_cluster(Path(data)) as url:
        # A loop of its own, since asyncio.run would unset the one that pytest-asyncio has installed.
        with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
            runner.run(execute(url, "ALTER SYSTEM SET fsync = off", "SELECT pg_reload_conf()"))
        yield url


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
