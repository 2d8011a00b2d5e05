"""Keeps free text out of events: the text is an erasable row, and an event holds its salted hash."""

import secrets
from collections.abc import Collection

from msgspec import Struct

from events.canonical import canonical, digest
from events.event import PlayerId
from events.store.database import Database


class FreeText(Struct, frozen=True):
    """Its hash is the SHA-256 of its canonical bytes, so whoever is shown both fields can check it."""

    text: str
    salt: str

    @property
    def hash(self) -> str:
        return digest(canonical(self))


def salted(text: str, salt: str | None = None) -> FreeText:
    return FreeText(text, salt or secrets.token_hex(32))


async def keep_text(db: Database, free: FreeText, author: PlayerId | None) -> bool:
    """Store a text, and say whether it is new. Erasing its author erases it."""
    stored = await db.fetchval(
        """INSERT INTO texts (hash, salt, text, author) VALUES ($1, $2, $3, $4)
           ON CONFLICT DO NOTHING RETURNING true""",
        free.hash,
        free.salt,
        free.text,
        author,
    )
    return bool(stored)


async def read_texts(db: Database, hashes: Collection[str]) -> dict[str, FreeText]:
    """Those of the texts that have not been erased."""
    rows = await db.fetch("SELECT hash, salt, text FROM texts WHERE hash = ANY($1::text[])", list(hashes))
    return {row["hash"]: FreeText(row["text"], row["salt"]) for row in rows}


async def drop_text(db: Database, text_hash: str) -> None:
    """For a text whose event was refused."""
    await db.execute("DELETE FROM texts WHERE hash = $1", text_hash)
