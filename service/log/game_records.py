"""Puts together the records of several games at once, for far less work than a request for each."""

from collections.abc import Sequence

from msgspec import Raw

from events.entry import entry_json
from events.notes import Signer
from events.proofs import OutOfRange
from events.receipt import receipt_text
from events.store import ledger
from events.store.database import Database
from events.store.keys import public_keys
from events.store.streams import read_stream
from projections.as_stored import format_of, is_of_kind, is_open_to_all
from projections.record import LedgerProof, Record
from projections.stream_kinds import GAME
from service.log.records import Records

MOST_EVENTS = 5000  # in one answer, which so costs about as much as the longest game's own record


async def game_records(
    db: Database, signer: Signer, records: Records, games: Sequence[str]
) -> dict[str, Record]:
    """Only of games that are undamaged, and whose last event is in the ledger."""
    heads = await _logged_heads(db, games)
    size, key = await ledger.size(db), str(signer.verifier)
    try:
        proofs = await ledger.inclusion_proofs(db, [position for _, _, position in heads], size)
        checkpoint = await records.checkpoint(size)
    except OutOfRange:  # The ledger has lost rows.
        return {}
    earlier_keys = tuple(str(it.verifier) for it in await public_keys(db) if it.verifier != signer.verifier)
    found = {}
    for (game, seq, position), proof in zip(heads, proofs, strict=True):
        stored = await read_stream(db, game)
        if stored.last_seq == seq and stored.is_intact and is_of_kind(stored, GAME):
            is_open = is_open_to_all(stored, GAME)
            found[game] = Record(
                format=format_of(stored),
                key=key,
                events=[Raw(entry_json(entry, opened=is_open)) for entry in stored.entries],
                receipt=signer.sign(receipt_text(signer.name, game, seq, stored.genuine[seq].hash)),
                ledger=LedgerProof(position, proof, checkpoint),
                names={},
                earlier_keys=earlier_keys,
            )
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
