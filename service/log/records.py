"""Puts together a stream's record file, and the signed head of the ledger."""

from collections.abc import Collection, Mapping, Sequence

from msgspec import Raw
from msgspec.structs import replace

from events.canonical import canonical, digest
from events.checkpoint import Checkpoint
from events.event import PlayerId
from events.merkle import leaf_hash
from events.notes import Note, Signer
from events.proofs import BadProof, OutOfRange, verify_inclusion
from events.receipt import Receipt
from events.store import ledger
from events.store.database import Database
from events.store.keys import public_keys
from events.store.streams import StoredStream
from projections.as_stored import format_of
from projections.record import LedgerProof, Record
from projections.view import Names, person
from service.database.standby import wait_for_standby
from service.log.witnessed import witnessed_appends
from service.people.directory import Directory


class Records:
    def __init__(self, db: Database, signer: Signer, directory: Directory) -> None:
        self.key = signer.verifier
        self._db = db
        self._signer = signer
        self._directory = directory
        self._confirmed = 0  # a size of the ledger that no failover can take back

    async def checkpoint(self, size: int) -> str:
        head = Checkpoint(self._signer.name, size, await ledger.root(self._db, size))
        if size > self._confirmed:
            await wait_for_standby(self._db)
            self._confirmed = size
        return self._signer.sign(str(head))

    async def names(self, players: Collection[PlayerId]) -> dict[str, str]:
        return names_for_record(players, await self._directory.names(players))

    async def record(
        self, stored: StoredStream, shown: Sequence[Raw], names: Mapping[str, str], *, witnessed: bool = False
    ) -> Record:
        """`shown` is the stream as this reader may see it."""
        given = await self._newest_receipt(stored)
        proof = await self._proof(given) if given else None
        if given and not proof:
            await wait_for_standby(self._db)
        return replace(
            self.unproved(stored, shown, given, await self.earlier_keys()),
            ledger=proof,
            names=dict(names),
            witnessed=await witnessed_appends(self._db, stored, self.checkpoint) if witnessed else None,
        )

    def unproved(
        self, stored: StoredStream, shown: Sequence[Raw], given: Receipt | None, earlier_keys: tuple[str, ...]
    ) -> Record:
        """A record with no names, and no proof that it is in the ledger."""
        return Record(
            format=format_of(stored),
            key=str(self.key),
            events=list(shown),
            # Ed25519 is deterministic, so this is the receipt that was given, unless the key has changed.
            receipt=self._signer.sign(str(given)) if given else "",
            names={},
            earlier_keys=earlier_keys,
        )

    async def earlier_keys(self) -> tuple[str, ...]:
        return tuple(str(key.verifier) for key in await public_keys(self._db) if key.verifier != self.key)

    async def tag(self, record: Record) -> str | None:
        """Two records with one tag differ at most in the size of the ledger that proves them.

        There is none while the record has no proof that holds.
        """
        if (proof := record.ledger) is None:
            return None
        head, leaf = Checkpoint.parse(Note.parse(proof.checkpoint).text), Note.parse(record.receipt).text
        try:
            verify_inclusion(leaf_hash(leaf.encode()), proof.index, head.size, proof.proof, head.root)
            root_then = await ledger.root(self._db, proof.index + 1)
        except (BadProof, OutOfRange):
            return None
        return digest(canonical([replace(record, ledger=None), root_then]))[:32]

    async def _newest_receipt(self, stored: StoredStream) -> Receipt | None:
        """One that a stored signature or the ledger bears out, so that damage is never signed."""
        origin, seq = self._signer.name, max(stored.genuine, default=0)
        if stored.ledger_seq > seq and (
            logged := await ledger.receipt_of(self._db, origin, stored.id, stored.ledger_seq)
        ):
            return logged
        return Receipt(origin, stored.id, seq, stored.genuine[seq].hash) if seq else None

    async def _proof(self, receipt: Receipt) -> LedgerProof | None:
        position = await ledger.position_of(self._db, receipt.stream, receipt.seq)
        if position is None:
            return None
        size = await ledger.size(self._db)
        try:
            proof = await ledger.inclusion_proof(self._db, position, size)
            return LedgerProof(position, proof, await self.checkpoint(size))
        except OutOfRange:  # The ledger has lost rows, which is no reason to withhold the events.
            return None


def names_for_record(players: Collection[PlayerId], known: Names) -> dict[str, str]:
    """With a name for bots and the erased too."""
    return {str(player): person(player, known).name for player in players}
