"""Holds the cosignatures that the servers keep and serve against those that the witnesses gave."""

from collections import defaultdict

from benchmarks.faults.checks.history import is_ours
from benchmarks.faults.rig import Rig
from benchmarks.faults.witnesses import Witness
from events.checkpoint import Checkpoint
from events.notes import Note, Signature
from events.store import ledger
from events.store.database import Connection


async def stored_ones_were_given(rig: Rig, db: Connection) -> list[str]:
    witnesses, losses = {str(witness.key): witness for witness in rig.witnesses}, []
    for key, size, at, value in await db.fetch(
        "SELECT key, size, at, signature FROM cosignatures JOIN witnesses ON number = witness"
    ):
        witness = witnesses[key]
        if value not in witness.given or _claim(witness, value) != (key, size, at):
            losses.append(f"{witness.key.name} did not give the cosignature that is kept for {size} leaves")
        elif not await is_ours(db, witness.given[value]):
            losses.append(f"the cosignature of {witness.key.name} for {size} leaves is for another tree")
    return losses


async def served_ones_were_given(rig: Rig, db: Connection) -> list[str]:
    """Whether the checkpoints that bear them are ours is another check's job."""
    claims = {_claim(witness, value) for witness in rig.witnesses for value in witness.given}
    given = defaultdict(set)
    for witness in rig.witnesses:
        for value, text in witness.given.items():
            given[text].add(Signature(witness.key.name, value))
    return [
        f"{key} was said to have cosigned {size} leaves at {at}"
        for key, size, at in rig.evidence.witnessed - claims
    ] + [
        f"a record had a cosignature that {signature.name} did not give"
        for note in map(Note.parse, rig.evidence.checkpoints)
        for signature in note.signatures[1:]  # The first is the server's own.
        if signature not in given[note.text]
    ]


async def all_caught_up(rig: Rig, db: Connection) -> list[str]:
    size, kept = await ledger.size(db), await rig.cosigned(db)
    return [
        f"{witness.key.name} is at {kept[witness]} of {size} leaves"
        for witness in rig.witnesses
        if kept[witness] != size
    ]


def _claim(witness: Witness, value: bytes) -> tuple[str, int, str | None]:
    """What an honest cosignature says: who has seen how many leaves, and when."""
    text = witness.given[value]
    at = witness.key.cosigned_at(Note(text, (Signature(witness.key.name, value),)))
    return str(witness.key), Checkpoint.parse(text).size, at
