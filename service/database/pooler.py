"""Refuses a pooler that passes one session from client to client.

Prepared statements, settings, `LISTEN` and some of our locks all belong to a session. Looking for such a
pooler leaves none of them behind in a session that others may get.
"""

import asyncio
from collections.abc import Awaitable, Callable

import asyncpg

from events.store.database import Connection

LOOKS = 3  # since other clients' queries can hide the sharing from one look
QUEUE_SECONDS = 1
SHARED = (
    "it is behind PgBouncer or a like pooler in {mode} mode, and Vortejo needs sessions of its own. "
    "Set pool_mode = session, or use the database's direct address."
)
# The start of Postgres tells apart two hosts that use the same process number.
_SESSION = "pg_backend_pid() + extract(epoch FROM pg_postmaster_start_time())"


async def require_own_session(ours: Connection, connect: Callable[[], Awaitable[Connection]]) -> None:
    if await _holds(ours, f"pg_backend_pid() = {ours.get_server_pid()}"):
        return  # A pooler would have greeted us with a number of its own.
    try:
        async with ours.transaction(isolation="read_committed"):
            session = await (await ours.prepare(f"SELECT {_SESSION}", name="")).fetchval()
    except asyncpg.PostgresConnectionError as error:
        if "statement pooling" not in str(error):
            raise
        raise asyncpg.ClientConfigurationError(SHARED.format(mode="statement")) from error
    other = await connect()
    try:
        if await _is_shared(f"{_SESSION} = {session}", ours, other):
            raise asyncpg.ClientConfigurationError(SHARED.format(mode="transaction"))
    finally:
        other.terminate()


async def _is_shared(in_our_session: str, ours: Connection, other: Connection) -> bool:
    """A pooler that hands out sessions in turn moves us. One that reuses the latest gives ours away."""
    for _ in range(LOOKS):
        if not await _holds(ours, in_our_session):
            return True
        try:
            async with asyncio.timeout(QUEUE_SECONDS):
                if await _holds(other, in_our_session):
                    return True
        except TimeoutError:  # It waits for a session, although ours is idle.
            return False
    return False


async def _holds(connection: Connection, condition: str) -> bool:
    """With no parameters, which would need a prepared statement."""
    query = f"SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SELECT WHERE {condition}"
    return await connection.execute(query) == "SELECT 1"
