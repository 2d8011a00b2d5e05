"""Reads the log and the ledger for the checks."""

from collections import defaultdict

from events.checkpoint import Checkpoint
from events.entry import Entry, Recorded, read_entry
from events.event import Event
from events.proofs import OutOfRange
from events.receipt import Receipt
from events.store import ledger
from events.store.database import Connection


async def read_log(db: Connection) -> defaultdict[str, list[Entry]]:
    log = defaultdict(list)
    for stream, *entry in await db.fetch(
        "SELECT stream, seq, body, opened, signature FROM events ORDER BY stream, seq"
    ):
        log[stream].append(Entry(*entry))
    return log


async def histories(db: Connection, begun_by: type[Event]) -> dict[str, list[Recorded]]:
    """The streams of one kind."""
    return {
        stream: list(map(read_entry, entries))
        for stream, entries in (await read_log(db)).items()
        if isinstance(read_entry(entries[0]).event, begun_by)
    }


def read_receipt(note: str) -> Receipt:
    return Receipt.parse(note.partition("\n\n")[0] + "\n")


async def is_ours(db: Connection, checkpoint: str) -> bool:
    """Whether the ledger had this root at this size. `checkpoint` is a note's text."""
    said = Checkpoint.parse(checkpoint)
    try:
        return await ledger.root(db, said.size) == said.root
    except OutOfRange:
        return False
