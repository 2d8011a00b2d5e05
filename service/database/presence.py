"""Lets a command find Vortejo's other connections, even where a URL or a pooler has renamed them."""

from events.store.database import Connection
from events.store.locks import Lock

APPLICATION = "vortejo"


async def announce(connection: Connection) -> None:
    if getattr(connection.get_settings(), "application_name", None) != APPLICATION:
        await connection.execute("SELECT pg_advisory_lock_shared($1)", Lock.PRESENT)


async def are_others_connected(connection: Connection) -> bool:
    found: bool = await connection.fetchval(
        """SELECT count(*) > 0 FROM pg_stat_activity
           WHERE datname = current_database() AND pid <> pg_backend_pid()
             AND (application_name = $1 OR pid IN (
                 SELECT pid FROM pg_locks
                 WHERE locktype = 'advisory' AND (classid::bigint << 32 | objid::bigint) = $2))""",
        APPLICATION,
        Lock.PRESENT,
    )
    return found
