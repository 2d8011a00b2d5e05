"""The append-only list of the public keys that the server has signed with."""

from datetime import datetime

from msgspec import Struct

from events.notes import Verifier
from events.store.database import Connection, Database


class PublicKey(Struct, frozen=True):
    verifier: Verifier
    added: datetime
    endorsement: str | None  # none for the first key, and for one that replaced a lost key


async def public_keys(db: Database) -> list[PublicKey]:
    """Every key, oldest first."""
    rows = await db.fetch("SELECT key, added, endorsement FROM keys ORDER BY number")
    return [PublicKey(Verifier.parse(key), added, endorsement) for key, added, endorsement in rows]


async def add_key(connection: Connection, verifier: Verifier, endorsement: str | None) -> None:
    """Make this key the latest. The caller holds `Lock.KEYS`."""
    await connection.execute(
        "INSERT INTO keys (number, key, endorsement) SELECT coalesce(max(number), 0) + 1, $1, $2 FROM keys",
        str(verifier),
        endorsement,
    )
