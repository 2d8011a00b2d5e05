"""The ledger: one Merkle tree over every append, fed from the outbox and read for proofs."""

from collections.abc import Sequence

from msgspec import Struct

from events.merkle import HASH_SIZE, Frontier, join, leaf_hash
from events.proofs import OutOfRange, Span, consistency_spans, inclusion_spans
from events.receipt import Receipt, receipt_text
from events.store.database import Connection, Database
from events.store.locks import Lock, locked

LARGEST = 2**63 - 1  # of a bigint


class Leaf(Struct, frozen=True):
    """One append: the events `first` to `seq` of a stream, and the hash of the last."""

    position: int
    stream: str
    first: int
    seq: int
    hash: str


async def sequence(connection: Connection, origin: str, limit: int = 5000) -> int:
    """Move up to `limit` appends from the outbox into the ledger, and say how many."""
    # Unlike EXISTS, min() goes by the index, which learns to skip the rows that were deleted.
    if await connection.fetchval("SELECT min(arrival) FROM outbox") is None:
        return 0
    async with locked(connection, Lock.LEDGER):
        appends = await connection.fetch(
            """
            WITH batch AS (SELECT arrival FROM outbox ORDER BY arrival LIMIT $1),
            taken AS (DELETE FROM outbox WHERE arrival <= (SELECT max(arrival) FROM batch) RETURNING *)
            SELECT stream, first, seq, hash FROM taken ORDER BY arrival
            """,
            limit,
        )
        if not appends:
            return 0
        tree = await _frontier(connection)
        positions = range(tree.size, tree.size + len(appends))
        nodes = [
            b"".join(tree.append(receipt_text(origin, stream, seq, digest.hex()).encode()))
            for stream, _, seq, digest in appends
        ]
        await connection.execute(
            """
            INSERT INTO ledger (position, stream, first, seq, hash, nodes)
            SELECT * FROM unnest($1::bigint[], $2::text[], $3::int[], $4::int[], $5::bytea[], $6::bytea[])
            """,
            positions,
            *zip(*appends, strict=True),
            nodes,
        )
    return len(appends)


async def _frontier(db: Database) -> Frontier:
    # Clearing the trailing ones of a peak's last position gives its first; the peak before ends just below.
    peaks = await db.fetch(
        """
        WITH RECURSIVE peaks (last) AS (
            SELECT max(position) FROM ledger
            UNION ALL
            SELECT (last & (last + 1)) - 1 FROM peaks WHERE last >= 0
        )
        SELECT last, (SELECT nodes FROM ledger WHERE position = last) FROM peaks WHERE last >= 0 ORDER BY last
        """
    )
    return Frontier(peaks[-1]["last"] + 1 if peaks else 0, [nodes[-HASH_SIZE:] for _, nodes in peaks])


async def size(db: Database) -> int:
    count: int = await db.fetchval("SELECT coalesce(max(position) + 1, 0) FROM ledger")
    return count


async def position_of(db: Database, stream: str, seq: int) -> int | None:
    """Where the append that ends with this event stands, once it is in the ledger."""
    position: int | None = await db.fetchval(
        "SELECT position FROM ledger WHERE stream = $1 AND seq = $2", stream, seq
    )
    return position


async def receipt_of(db: Database, origin: str, stream: str, seq: int) -> Receipt | None:
    """The leaf of the append that ends with this event, unless its row disagrees with the tree."""
    for last_hash, nodes in await db.fetch(
        "SELECT encode(hash, 'hex'), nodes FROM ledger WHERE stream = $1 AND seq = $2", stream, seq
    ):
        receipt = Receipt(origin, stream, seq, last_hash)
        if nodes.startswith(leaf_hash(str(receipt).encode())):
            return receipt
    return None


async def leaves(db: Database, start: int, limit: int) -> list[Leaf]:
    """Up to `limit` leaves in order, from position `start`."""
    rows = await db.fetch(
        """
        SELECT position, stream, first, seq, encode(hash, 'hex') FROM ledger
        WHERE position >= $1 ORDER BY position LIMIT $2
        """,
        min(start, LARGEST),
        limit,
    )
    return [Leaf(*row) for row in rows]


async def root(db: Database, size: int) -> bytes:
    """The root that the ledger had at this size. Like the proofs, it may raise `OutOfRange`."""
    [whole] = await _hashes(db, [Span(0, size)], size)
    return whole


async def inclusion_proof(db: Database, position: int, size: int) -> list[bytes]:
    [proof] = await inclusion_proofs(db, [position], size)
    return proof


async def inclusion_proofs(db: Database, positions: Sequence[int], size: int) -> list[list[bytes]]:
    """From one query. Neighbouring leaves share most of their hashes."""
    proofs = [inclusion_spans(position, size) for position in positions]
    spans = list({span for proof in proofs for span in proof})
    hashes = dict(zip(spans, await _hashes(db, spans, size), strict=True))
    return [[hashes[span] for span in proof] for proof in proofs]


async def consistency_proof(db: Database, old: int, new: int) -> list[bytes]:
    return await _hashes(db, consistency_spans(old, new), new)


async def _hashes(db: Database, spans: Sequence[Span], size: int) -> list[bytes]:
    """The hash of each span of the tree of `size` leaves, from one query."""
    if not 0 <= size <= LARGEST:
        raise OutOfRange(f"no ledger has {size} leaves")
    parts = [list(span.nodes()) for span in spans]
    wanted = {node.position for nodes in parts for node in nodes}
    if size:
        wanted.add(size - 1)  # A proof may not need the last leaf, but it must exist.
    rows = await db.fetch("SELECT position, nodes FROM ledger WHERE position = ANY ($1)", list(wanted))
    if len(rows) < len(wanted):
        raise OutOfRange(f"the ledger does not hold {size} leaves")
    stored = {row["position"]: row["nodes"] for row in rows}
    return [
        join([stored[node.position][node.level * HASH_SIZE :][:HASH_SIZE] for node in nodes])
        for nodes in parts
    ]
