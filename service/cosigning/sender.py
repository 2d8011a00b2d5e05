"""Keeps one witness up to date with the ledger."""

import asyncio
import logging

from events.store import ledger
from events.store.database import Database
from service.clock import Clock
from service.cosigning import kept, leases
from service.cosigning.reports import Reports
from service.database import DATABASE_AWAY
from service.log.records import Records
from service.witness_client.address import WitnessAt
from service.witness_client.asking import OtherSize, WitnessClient, WitnessTrouble, open_witness

POLL_SECONDS = 1
ROUND_SECONDS = 60

log = logging.getLogger(__name__)


class Sender:
    def __init__(self, witness: WitnessAt, db: Database, records: Records, clock: Clock) -> None:
        self._witness = witness
        self._db = db
        self._records = records
        self._clock = clock
        self._reports = Reports(witness)
        self._number: int | None = None

    async def run(self) -> None:
        async with open_witness(self._witness) as client:
            while True:
                try:
                    async with asyncio.timeout(ROUND_SECONDS):
                        await self._send_if_due(client)
                except DATABASE_AWAY as error:
                    log.debug("Cosigning waits for the database: %r", error)
                except Exception:
                    log.exception("The ledger could not be sent to the witness %s", self._witness.key.name)
                    await asyncio.sleep(ROUND_SECONDS)
                await asyncio.sleep(POLL_SECONDS)

    async def _send_if_due(self, client: WitnessClient) -> None:
        self._number = self._number or await kept.enrol(self._db, self._witness.key)
        if lease := await leases.take(self._db, self._number):
            try:
                await self._catch_up(client, lease)
            except WitnessTrouble as failure:
                self._reports.failed(failure)
                await leases.give_back(self._db, lease, failure.trouble)
            else:
                self._reports.cosigned()
                await leases.give_back(self._db, lease, None)

    async def _catch_up(self, client: WitnessClient, lease: leases.Lease) -> None:
        """The witness is ahead of what we kept if an answer was lost. A size that it names is not stored."""
        old = lease.cosigned
        for _ in range(2):
            # Read anew each time, since a server that took over our lease may have sent a later checkpoint.
            size = await ledger.size(self._db)
            if old > size:
                raise WitnessTrouble("refused", f"it has seen {old:,} entries, and the ledger has {size:,}")
            try:
                return await self._send(client, lease.witness, old, size)
            except OtherSize as other:
                if other.size == old == size:  # Version 1.0 of the protocol says this in place of 422.
                    raise WitnessTrouble("refused", f"it has seen {old:,} other entries") from None
                old = other.size
        raise WitnessTrouble("wrong", "it does not keep to the size that it names")

    async def _send(self, client: WitnessClient, number: int, old: int, size: int) -> None:
        proof = await ledger.consistency_proof(self._db, old, size)
        cosignature = await client.add_checkpoint(old, proof, await self._records.checkpoint(size))
        await kept.keep(self._db, number, size, cosignature)
        self._reports.compare_clocks(cosignature.at, self._clock())
