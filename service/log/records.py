"""Puts together a stream's record file, and the signed head of the ledger."""

from collections.abc import Collection, Mapping, Sequence

from msgspec import Raw

from events.canonical import digest
from events.checkpoint import Checkpoint
from events.entry import Entry
from events.event import PlayerId
from events.notes import Signer
from events.receipt import receipt_text
from events.store import ledger
from events.store.database import Database
from events.store.keys import public_keys
from projections.record import FORMAT, LedgerProof, Record
from projections.view import Names, person
from service.people.directory import Directory


class Records:
    def __init__(self, db: Database, signer: Signer, directory: Directory) -> None:
        self.key = signer.verifier
        self._db = db
        self._signer = signer
        self._directory = directory

    async def checkpoint(self, size: int) -> str:
        signer = self._signer
        return signer.sign(str(Checkpoint(signer.name, size, await ledger.root(self._db, size))))

    async def names(self, players: Collection[PlayerId]) -> dict[str, str]:
        return names_for_record(players, await self._directory.names(players))

    async def record(
        self, stream: str, last: Entry, shown: Sequence[Raw], names: Mapping[str, str]
    ) -> Record:
        """`shown` is the stream up to `last`, as this reader may see it."""
        signer = self._signer
        keys = [str(key.verifier) for key in await public_keys(self._db)]
        return Record(
            format=FORMAT,
            key=str(signer.verifier),
            events=list(shown),
            # Ed25519 is deterministic, so this is the receipt that was given, unless the key has changed.
            receipt=signer.sign(receipt_text(signer.name, stream, last.seq, digest(last.body))),
            ledger=await self._proof(stream, last.seq),
            names=dict(names),
            earlier_keys=tuple(key for key in keys if key != str(signer.verifier)),
        )

    async def _proof(self, stream: str, seq: int) -> LedgerProof | None:
        position = await ledger.position_of(self._db, stream, seq)
        if position is None:
            return None
        size = await ledger.size(self._db)
        proof = await ledger.inclusion_proof(self._db, position, size)
        return LedgerProof(position, proof, await self.checkpoint(size))


def names_for_record(players: Collection[PlayerId], known: Names) -> dict[str, str]:
    """With a name for bots and the erased too."""
    return {str(player): person(player, known).name for player in players}
