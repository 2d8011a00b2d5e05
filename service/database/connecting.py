"""Connects to Postgres, and tells a database that is away from a fault of our own."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import lru_cache
from typing import Any

import asyncpg

from events.store.database import Connection, Pool
from events.store.migrate import NewerDatabase, migrate
from projections.follow import register
from service.database.passwords import shown
from service.database.primary import Primary
from service.errors import Unusable

POOL_SIZE = 8
URL_FORM = "write it as postgresql://USER:PASSWORD@HOST:PORT/NAME, with %XX for any of @/?#% in the password."
DATABASE_AWAY = (
    OSError,  # includes TimeoutError
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,  # includes finding no primary among several hosts
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
    asyncpg.InsufficientResourcesError,
    asyncpg.PostgresSystemError,
    asyncpg.ReadOnlySQLTransactionError,
    asyncpg.ObjectNotInPrerequisiteStateError,
)

log = logging.getLogger(__name__)

primary_at = lru_cache(maxsize=16)(Primary)


async def connect(url: str) -> Connection:
    """A connection outside the pool, to whichever of the URL's hosts is the primary."""
    try:
        return await primary_at(url).connect()
    except asyncpg.PostgresError as error:  # Any kind means away: a full disk gives an "internal error".
        raise ConnectionError(str(error)) from error


@asynccontextmanager
async def open_database(url: str) -> AsyncIterator[Pool]:
    """A pool on a database that has been brought up to this release."""
    pool = await new_pool(_Reporting(url).connect)
    try:
        with explained(url):
            await pool.release(await pool.acquire())
        await _prepare(pool)
        yield pool
    finally:
        await close_pool(pool)


@asynccontextmanager
async def open_untouched(url: str) -> AsyncIterator[Connection]:
    """A connection to a database as it is, which may be empty or of another release."""
    with explained(url):
        connection = await connect(url)
    try:
        _require_utf8(connection)
        yield connection
    except (*DATABASE_AWAY, asyncpg.PostgresError) as error:
        raise Unusable(f"The database failed: {_reason(error)}") from error
    finally:
        connection.terminate()


async def new_pool(connect: Callable[[], Awaitable[Connection]]) -> Pool:
    """With no least size, which asyncpg would try to keep up in an outage, logging each failure."""

    def connect_as_asked(*_: object, **__: object) -> Any:
        return connect()

    return await asyncpg.create_pool(min_size=0, max_size=POOL_SIZE, connect=connect_as_asked, reset=_keep)


async def close_pool(pool: Pool) -> None:
    try:
        await asyncio.wait_for(pool.close(), 0.5)
    except DATABASE_AWAY:
        pool.terminate()


def _require_utf8(connection: Connection) -> None:
    if (encoding := connection.get_settings().server_encoding) not in ("UTF8", "SQL_ASCII"):
        raise Unusable(f"The database's encoding is {encoding}. Create it with ENCODING 'UTF8'.")


async def _require_triggers(connection: Connection) -> None:
    if await connection.fetchval("SHOW session_replication_role") == "replica":
        raise Unusable(
            "The database skips triggers and foreign keys. Set session_replication_role to origin."
        )


def _reason(error: BaseException) -> str:
    return str(error) or "it, or its synchronous standby, did not answer in time"


class _Reporting:
    """Logs an outage once at each end, however many requests it fails."""

    def __init__(self, url: str) -> None:
        self._url = url
        self._was_there: bool | None = None

    async def connect(self) -> Connection:
        try:
            connection = await connect(self._url)
        except DATABASE_AWAY as error:
            if self._was_there:
                log.warning("The database is away: %s", _reason(error))
                self._was_there = False
            raise
        if self._was_there is False:
            log.warning("The database is back")
        self._was_there = True
        return connection


@contextmanager
def explained(url: str) -> Iterator[None]:
    try:
        yield
    except (*DATABASE_AWAY, asyncpg.PostgresError) as error:
        raise Unusable(f"Cannot use the database {shown(url)}: {_reason(error)}") from error
    except (ValueError, IndexError, OverflowError):
        # The parser's own message may quote a part of the password.
        raise Unusable(f"Cannot use the database {shown(url)}: {URL_FORM}") from None


async def _prepare(pool: Pool) -> None:
    async with pool.acquire() as connection:
        _require_utf8(connection)
        await _require_triggers(connection)
        try:
            await migrate(connection)
            await register(connection)
        except NewerDatabase as error:
            raise Unusable(str(error)) from error
        except asyncpg.ReadOnlySQLTransactionError as error:
            raise Unusable(
                "The database is read-only. Turn default_transaction_read_only off for it and for this role."
            ) from error
        except asyncpg.InvalidSchemaNameError as error:
            raise Unusable(
                "Cannot create Vortejo's tables: the search_path names no schema that this role may use."
            ) from error
        except (asyncpg.InsufficientPrivilegeError, asyncpg.DuplicateTableError) as error:
            raise Unusable(
                f"Cannot create Vortejo's tables: {error}. Give it a database of its own."
            ) from error


async def _keep(connection: object) -> None:
    """We leave no state in a session, and the default reset would nearly double the cost of a short query."""
