"""Takes the locks that every server needs away from one that has frozen or lost its network."""

import asyncio
import logging

from events.store.database import Database, Pool
from events.store.locks import Lock
from service.database import DATABASE_AWAY

LOOK_SECONDS = 2
SILENT_SECONDS = 3.0

log = logging.getLogger(__name__)


async def keep_evicting(pool: Pool) -> None:
    while True:
        await asyncio.sleep(LOOK_SECONDS)
        try:
            async with asyncio.timeout(5):
                if await evict(pool, SILENT_SECONDS):
                    log.warning("Ended the transaction of a silent server, which held up the others")
        except DATABASE_AWAY as error:
            log.debug("Evictions wait for the database: %r", error)
        except Exception:
            log.exception("Could not look for a silent server")


async def evict(db: Database, silent_seconds: float) -> int:
    """Hang up on each holder of a brief lock that is waited for and does nothing. Its work is rolled back.

    idle_in_transaction_session_timeout would miss a client that stops while it prepares a statement or
    reads an answer. A rebuild holds its read model's lock exclusively, and is left in peace.
    """
    evicted = await db.fetch(
        """WITH silent AS MATERIALIZED (
               SELECT pid FROM pg_stat_activity
               WHERE datname = current_database() AND usename = current_user AND xact_start IS NOT NULL
                 AND wait_event_type = 'Client' AND state_change <= now() - make_interval(secs => $1))
           SELECT pg_terminate_backend(pid) FROM silent
           WHERE pid IN (SELECT unnest(pg_blocking_pids(pid)) FROM pg_locks WHERE NOT granted)
             AND pid IN (
                 SELECT pid FROM pg_locks
                 WHERE locktype = 'advisory' AND granted AND CASE objsubid
                     WHEN 1 THEN (classid::bigint << 32 | objid::bigint) = ANY($2::bigint[])
                     ELSE classid = hashtext('read model')::oid AND mode = 'ShareLock' END)""",
        silent_seconds,
        [Lock.LEDGER, Lock.KEYS],
    )
    return len(evicted)
