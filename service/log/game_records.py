"""Puts together the records of several games at once, for far less work than a request for each."""

from collections.abc import Sequence

from msgspec import Raw
from msgspec.structs import replace

from events.entry import entry_json
from events.proofs import OutOfRange
from events.receipt import Receipt
from events.store import ledger
from events.store.database import Database
from events.store.streams import read_stream
from projections.as_stored import is_of_kind, is_open_to_all
from projections.record import LedgerProof, Record
from projections.stream_kinds import GAME
from service.log.records import Records

MOST_EVENTS = 5000  # in one answer, which so costs about as much as the longest game's own record


async def game_records(db: Database, records: Records, games: Sequence[str]) -> dict[str, Record]:
    """Only of games that are undamaged, and whose last event is in the ledger."""
    heads = await _logged_heads(db, games)
    size, earlier_keys = await ledger.size(db), await records.earlier_keys()
    try:
        proofs = await ledger.inclusion_proofs(db, [position for _, _, position in heads], size)
        checkpoint = await records.checkpoint(size)
    except OutOfRange:  # The ledger has lost rows.
        return {}
    found = {}
    for (game, seq, position), proof in zip(heads, proofs, strict=True):
        stored = await read_stream(db, game)
        if stored.last_seq == seq and stored.is_intact and is_of_kind(stored, GAME):
            is_open = is_open_to_all(stored, GAME)
            shown = [Raw(entry_json(entry, opened=is_open)) for entry in stored.entries]
            given = Receipt(records.key.name, game, seq, stored.genuine[seq].hash)
            record = records.unproved(stored, shown, given, earlier_keys)
            found[game] = replace(record, ledger=LedgerProof(position, proof, checkpoint))
    return found


async def _logged_heads(db: Database, games: Sequence[str]) -> list[tuple[str, int, int]]:
    """Each game with the `seq` and the position of its last append, for as many as fit one answer."""
    rows = await db.fetch(
        """
        SELECT id, seq, position FROM (
            SELECT id, seq, sum(seq) OVER (ORDER BY seq, id) AS events,
                   (SELECT min(position) FROM ledger WHERE stream = id AND seq = streams.seq) AS position
            FROM streams WHERE id = ANY($1::text[]) AND kind = $2
        ) AS shortest_first
        WHERE events <= $3 AND position IS NOT NULL
        """,
        games,
        GAME.name,
        MOST_EVENTS,
    )
    return [(game, seq, position) for game, seq, position in rows]
