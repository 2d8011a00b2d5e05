"""Keeps us from reading a commit that the synchronous standby lacks, and that a failover would lose.

Postgres hides a commit until the standby has it, with two exceptions: the wait is broken off, or the
primary restarts. So we never cancel, and a new connection waits for the standby before it is used.
Others can still break a wait off, and a shutdown does. So whoever signs what they have read waits too.
"""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from socket import socket

import asyncpg

from events.store.database import Connection, Database

PATIENCE_SECONDS = 0.5


class NeverCancelling(asyncpg.Connection):
    """A query that is given up may finish. If it does not, we hang up, which needs no help from the peer."""

    _transport: asyncio.Transport
    _may_be_mid_query = False

    @property
    def raw_socket(self) -> socket:
        found: socket = self._transport.get_extra_info("socket")
        return found

    async def _reset(self) -> None:
        """Ends what a task has left half done, before the pool takes the connection back.

        A timeout that strikes a ROLLBACK leaves its transaction open. And a query that was prepared and never
        run, as when an argument cannot be encoded, keeps its locks until the next one ends.
        """
        if self.is_in_transaction() or self._may_be_mid_query:
            self._may_be_mid_query = False
            try:
                await self.execute(
                    "ROLLBACK" if self.is_in_transaction() else "SELECT", timeout=PATIENCE_SECONDS
                )
            except (OSError, asyncpg.InterfaceError, asyncpg.PostgresError):
                self.terminate()
        self._top_xact = None

    async def _do_execute(self, *arguments: object, **options: object) -> object:
        try:
            return await super()._do_execute(*arguments, **options)  # type: ignore[misc]
        except BaseException:
            self._may_be_mid_query = True
            raise

    async def _executemany(
        self, query: str, rows: Iterable[object], *more: object, **options: object
    ) -> object:
        """With no rows, asyncpg would prepare the query and leave it open, with its locks and snapshot."""
        if not (rows := list(rows)):
            return [] if options.get("return_rows") else None
        return await super()._executemany(query, rows, *more, **options)  # type: ignore[misc]

    def _cancel_current_command(self, sent: "asyncio.Future[None]", answered: "asyncio.Future[None]") -> None:
        def hang_up() -> None:
            if not answered.done():
                self.terminate()

        sent.set_result(None)
        answered.get_loop().call_later(PATIENCE_SECONDS, hang_up)

    def _process_log_message(self, fields: dict[str, str], last_query: str) -> None:
        """When someone else cancels the wait, Postgres gives only a warning, and then reports success."""
        if fields.get("R") == "SyncRepWaitForLSN":  # the routine, whose name is the same in any language
            self.terminate()
        else:
            super()._process_log_message(fields, last_query)  # type: ignore[misc]


async def notice_hanging_up(connection: Connection) -> None:
    """Have Postgres end a query whose client has gone. Unlike a cancel, this spares a waiting commit."""
    with suppress(asyncpg.InvalidParameterValueError):  # Postgres on Windows cannot.
        await connection.execute("SET client_connection_check_interval = '1s'")


async def wait_for_standby(db: Database) -> None:
    """Return once the synchronous standby, if there is one, holds all that this primary has committed."""
    if await db.fetchval("SELECT current_setting('synchronous_standby_names')"):
        # Only a commit that wrote something waits. Under the lock, one connection at most is stuck in it.
        await db.execute(
            """SELECT pg_advisory_xact_lock(hashtext('standby'), 0);
               SELECT pg_logical_emit_message(true, 'vortejo', '')"""
        )
