"""Finds the cosigned checkpoints that show by when a stream's appends existed."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress

from events.checkpoint import Checkpoint
from events.cosignatures import WitnessKey
from events.game import PlayerTimedOut, TurnStarted
from events.merkle import HASH_SIZE
from events.notes import BadSignature, MalformedKey, MalformedNote, Note, signature_line
from events.proofs import BadProof, OutOfRange, verify_inclusion
from events.store import ledger
from events.store.database import Database
from events.store.streams import StoredStream
from projections.as_stored import genuine_events
from projections.record import Witnessed


async def witnessed_appends(
    db: Database, stored: StoredStream, checkpoint_of: Callable[[int], Awaitable[str]]
) -> tuple[Witnessed, ...]:
    """For each witness, the latest append that it has cosigned, and the start of each turn that timed out.

    Each is in the first checkpoint that the witness cosigned with it. What damage has spoilt is left out.
    """
    rows = await db.fetch(
        f"""SELECT seq, position, leaf, size,
                   array_agg(key ORDER BY number), array_agg(signature ORDER BY number)
            FROM witnesses, LATERAL (
                (SELECT seq, position, substr(nodes, 1, {HASH_SIZE}) AS leaf FROM ledger
                 WHERE stream = $1 AND seq <= $2
                   AND position < (SELECT max(size) FROM cosignatures WHERE witness = number)
                 ORDER BY seq DESC LIMIT 1)
                UNION
                SELECT seq, position, substr(nodes, 1, {HASH_SIZE}) FROM ledger, unnest($3::int[]) AS start
                WHERE stream = $1 AND start BETWEEN first AND seq
            ) AS wanted, LATERAL (
                SELECT size, signature FROM cosignatures WHERE witness = number AND size > position
                ORDER BY size LIMIT 1
            ) AS earliest
            GROUP BY seq, position, leaf, size ORDER BY seq, size""",
        stored.id,
        stored.stored_seq,
        list(_starts_of_lost_turns(stored)),
    )
    found = []
    for seq, position, leaf, size, keys, signatures in rows:
        with suppress(OutOfRange, BadProof, MalformedNote):
            checkpoint, proof = await checkpoint_of(size), await ledger.inclusion_proof(db, position, size)
            verify_inclusion(leaf, position, size, proof, Checkpoint.parse(Note.parse(checkpoint).text).root)
            if lines := "".join(_line(checkpoint, *each) for each in zip(keys, signatures, strict=True)):
                found.append(Witnessed(seq, position, proof, checkpoint + lines))
    return tuple(found)


def _starts_of_lost_turns(stored: StoredStream) -> Iterator[int]:
    starts = genuine_events(stored, [TurnStarted])
    for timeout in genuine_events(stored, [PlayerTimedOut]):
        yield max((seq for seq in starts if seq < timeout), default=0)


def _line(checkpoint: str, key: str, signature: bytes) -> str:
    """Empty unless the cosignature fits what the ledger holds now."""
    with suppress(MalformedKey, MalformedNote, BadSignature):
        witness = WitnessKey.parse(key)
        line = signature_line(witness.name, signature)
        if witness.cosigned_at(Note.parse(checkpoint + line)):
            return line
    return ""
