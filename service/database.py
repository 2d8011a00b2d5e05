"""Connects to Postgres, and tells a database that is away from a fault of our own."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import asyncpg

from events.store.database import Connection, Pool
from events.store.migrate import NewerDatabase, migrate
from projections.follow import register
from service.errors import Unusable

POOL_SIZE = 8
DATABASE_AWAY = (
    OSError,  # includes TimeoutError
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,  # includes finding no primary among several hosts
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
    asyncpg.InsufficientResourcesError,
    asyncpg.PostgresSystemError,
    asyncpg.ReadOnlySQLTransactionError,
    asyncpg.InvalidCatalogNameError,
    asyncpg.InvalidAuthorizationSpecificationError,
    asyncpg.ObjectNotInPrerequisiteStateError,
)
_CONNECTING: dict[str, Any] = {
    "timeout": 5,
    "target_session_attrs": "primary",
    "server_settings": {"application_name": "vortejo"},
}


async def connect(url: str) -> Connection:
    """A connection outside the pool, to whichever of the URL's hosts is the primary."""
    connection: Connection = await asyncpg.connect(url, **_CONNECTING)
    return connection


@asynccontextmanager
async def open_database(url: str) -> AsyncIterator[Pool]:
    """A pool on a database that has been brought up to this release."""
    try:
        pool = await asyncpg.create_pool(url, min_size=1, max_size=POOL_SIZE, reset=_keep, **_CONNECTING)
    except (*DATABASE_AWAY, asyncpg.PostgresError, ValueError) as error:
        reason = str(error) or "it did not answer in time"
        raise Unusable(f"Cannot use the database {without_password(url)}: {reason}") from error
    try:
        await _prepare(pool)
        yield pool
    finally:
        await _close(pool)


def without_password(url: str) -> str:
    return re.sub(r"(://[^:/@]*:).*@", r"\1***@", re.sub(r"(password=)[^&\s]*", r"\1***", url))


async def _prepare(pool: Pool) -> None:
    async with pool.acquire() as connection:
        if (encoding := connection.get_settings().server_encoding) not in ("UTF8", "SQL_ASCII"):
            raise Unusable(f"The database's encoding is {encoding}. Create it with ENCODING 'UTF8'.")
        try:
            await migrate(connection)
        except NewerDatabase as error:
            raise Unusable(str(error)) from error
        except (asyncpg.InsufficientPrivilegeError, asyncpg.DuplicateTableError) as error:
            raise Unusable(
                f"Cannot create Vortejo's tables: {error}. Give it a database of its own."
            ) from error
        await register(connection)


async def _keep(connection: object) -> None:
    """Connections hold no state, and the default reset would nearly double the cost of a short query."""


async def _close(pool: Pool) -> None:
    try:
        await asyncio.wait_for(pool.close(), 1)
    except DATABASE_AWAY:
        pool.terminate()
