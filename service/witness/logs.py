"""Stores the logs that the operator has named, each with the latest checkpoint that was cosigned."""

from hashlib import sha256

from asyncpg import Record
from msgspec import Struct

from events.checkpoint import Checkpoint
from events.cosignatures import WitnessKey
from events.instant import Instant
from events.merkle import EMPTY_ROOT
from events.notes import Note, Verifier
from events.store.database import Database


class Log(Struct, frozen=True):
    origin: str
    key: Verifier | None  # none once it is removed
    size: int
    checkpoint: str | None  # with the log's signature and our cosignature

    @property
    def root(self) -> bytes:
        return Checkpoint.parse(Note.parse(self.checkpoint).text).root if self.checkpoint else EMPTY_ROOT

    def cosigned_at(self, witness: WitnessKey) -> Instant | None:
        """None also if the checkpoint was cosigned by a key that the witness had before this one."""
        return witness.cosigned_at(Note.parse(self.checkpoint)) if self.checkpoint else None


def hash_of(origin: str) -> str:
    return sha256(origin.encode()).hexdigest()


async def find_log(db: Database, origin_hash: str) -> Log | None:
    row = await db.fetchrow("SELECT * FROM witness_logs WHERE origin_hash = $1", origin_hash)
    return None if row is None else _log(row)


async def all_logs(db: Database) -> list[Log]:
    return [_log(row) for row in await db.fetch("SELECT * FROM witness_logs ORDER BY origin")]


async def is_witnessing(db: Database) -> bool:
    return bool(await db.fetchval("SELECT EXISTS (SELECT FROM witness_logs WHERE key IS NOT NULL)"))


async def add_log(db: Database, key: Verifier) -> None:
    """The key's name is the log's origin. It replaces any key that the origin had."""
    await db.execute(
        """INSERT INTO witness_logs (origin_hash, origin, key) VALUES ($1, $2, $3)
           ON CONFLICT (origin_hash) DO UPDATE SET key = excluded.key""",
        hash_of(key.name),
        key.name,
        str(key),
    )


async def remove_log(db: Database, origin: str) -> Log | None:
    """Forgets its key and nothing else. Gives None if the origin was never added."""
    row = await db.fetchrow(
        "UPDATE witness_logs SET key = NULL WHERE origin_hash = $1 RETURNING *", hash_of(origin)
    )
    return None if row is None else _log(row)


async def advance(db: Database, log: Log, size: int, checkpoint: str) -> bool:
    """Compare-and-set: it stores nothing if the log has grown, or its key has changed, since it was read."""
    stored = await db.fetchval(
        """UPDATE witness_logs SET size = $4, checkpoint = $5
           WHERE origin_hash = $1 AND key = $2 AND size = $3 RETURNING true""",
        hash_of(log.origin),
        str(log.key),
        log.size,
        size,
        checkpoint,
    )
    return bool(stored)


def _log(row: Record) -> Log:
    key = None if row["key"] is None else Verifier.parse(row["key"])
    return Log(row["origin"], key, int(row["size"]), row["checkpoint"])
