"""Lets one server at a time send to a witness, with no lock or connection held while the witness thinks.

Leases go by the database's clock, which all servers share.
"""

from datetime import datetime, timedelta

from msgspec import Struct

from events.store.database import Database
from service.witness_client.asking import ANSWER_SECONDS, Trouble

LEASE_SECONDS = 2 * ANSWER_SECONDS + 4  # two requests, and our own work around them
PAUSE_SECONDS = 3  # It spares the witness, and bounds the cosignatures that a busy site keeps.
RETRY_SECONDS = 5


class Lease(Struct, frozen=True):
    witness: int
    until: datetime
    cosigned: int  # the size of the last checkpoint whose cosignature was kept


async def take(db: Database, witness: int) -> Lease | None:
    """None if there is nothing to send, or it is too soon, or another server is sending.

    A `due` further off than any lease is left from before the clock stepped back.
    """
    row = await db.fetchrow(
        """UPDATE witnesses SET due = now() + $2::interval
           FROM (SELECT coalesce(max(size), 0) AS cosigned FROM cosignatures WHERE witness = $1) AS kept,
                (SELECT max(position) + 1 AS size FROM ledger) AS head
           WHERE number = $1 AND (due <= now() OR due > now() + 2 * $2::interval)
             AND size > 0 AND (unsure OR size <> cosigned)
           RETURNING number, due, cosigned""",
        witness,
        timedelta(seconds=LEASE_SECONDS),
    )
    return Lease(*row) if row else None


async def give_back(db: Database, lease: Lease, trouble: Trouble | None) -> None:
    """Does nothing if another server has taken over. A refusal stands until the witness cosigns again."""
    await db.execute(
        """UPDATE witnesses SET due = now() + $3::interval, unsure = $4::text IS NOT NULL,
                  trouble = CASE WHEN trouble = 'refused' AND $4 IS NOT NULL THEN trouble ELSE $4 END
           WHERE number = $1 AND due = $2""",
        lease.witness,
        lease.until,
        timedelta(seconds=RETRY_SECONDS if trouble else PAUSE_SECONDS),
        trouble,
    )
