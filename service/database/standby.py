"""Keeps us from reading a commit that the synchronous standby lacks, and that a failover would lose.

Postgres hides a commit until the standby has it, with two exceptions: the wait is cancelled, or the
primary restarts. A retry would then find the action and get a receipt for it. So we never cancel,
and a new connection waits for the standby before it is used.
"""

import asyncio
from contextlib import suppress
from socket import socket

import asyncpg

from events.store.database import Connection

PATIENCE_SECONDS = 0.5


class NeverCancelling(asyncpg.Connection):
    """A query that is given up may finish. If it does not, we hang up, which needs no help from the peer."""

    _transport: asyncio.Transport

    @property
    def raw_socket(self) -> socket:
        found: socket = self._transport.get_extra_info("socket")
        return found

    def _cancel_current_command(self, sent: "asyncio.Future[None]", answered: "asyncio.Future[None]") -> None:
        def hang_up() -> None:
            if not answered.done():
                self.terminate()

        sent.set_result(None)
        answered.get_loop().call_later(PATIENCE_SECONDS, hang_up)


async def notice_hanging_up(connection: Connection) -> None:
    """Have Postgres end a query whose client has gone. Unlike a cancel, this spares a waiting commit."""
    with suppress(asyncpg.InvalidParameterValueError):  # Postgres on Windows cannot.
        await connection.execute("SET client_connection_check_interval = '1s'")


async def wait_for_standby(connection: Connection) -> None:
    """Return once the synchronous standby, if there is one, holds all that this primary has committed."""
    if await connection.fetchval("SELECT current_setting('synchronous_standby_names')"):
        # Only a commit that wrote something waits. Under the lock, one connection at most is stuck in it.
        await connection.execute(
            """SELECT pg_advisory_xact_lock(hashtext('standby'), 0);
               SELECT pg_logical_emit_message(true, 'vortejo', '')"""
        )
