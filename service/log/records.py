"""Puts together a stream's record file, and the signed head of the ledger."""

from collections.abc import Mapping, Sequence

from msgspec import Raw

from events.canonical import digest
from events.checkpoint import Checkpoint
from events.entry import Entry
from events.notes import Signer
from events.receipt import receipt_text
from events.store import ledger
from events.store.database import Database
from events.store.keys import public_keys
from projections.record import FORMAT, LedgerProof, Record


async def checkpoint(db: Database, signer: Signer, size: int) -> str:
    return signer.sign(str(Checkpoint(signer.name, size, await ledger.root(db, size))))


async def record(
    db: Database, signer: Signer, stream: str, last: Entry, shown: Sequence[Raw], names: Mapping[str, str]
) -> Record:
    """`shown` is the stream up to `last`, as this reader may see it."""
    keys = [str(key.verifier) for key in await public_keys(db)]
    return Record(
        format=FORMAT,
        key=str(signer.verifier),
        events=list(shown),
        # Ed25519 is deterministic, so this is the receipt that was given, unless the key has changed since.
        receipt=signer.sign(receipt_text(signer.name, stream, last.seq, digest(last.body))),
        ledger=await _proof(db, signer, stream, last.seq),
        names=dict(names),
        earlier_keys=tuple(key for key in keys if key != str(signer.verifier)),
    )


async def _proof(db: Database, signer: Signer, stream: str, seq: int) -> LedgerProof | None:
    position = await ledger.position_of(db, stream, seq)
    if position is None:
        return None
    size = await ledger.size(db)
    proof = await ledger.inclusion_proof(db, position, size)
    return LedgerProof(position, proof, await checkpoint(db, signer, size))
