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


async def keep_text(db: Database, text: str, author: PlayerId | None, salt: str | None = None) -> str:
    """Store a text, and give the hash for an event to hold. Erasing its author erases it."""
    free = FreeText(text, salt or secrets.token_hex(32))
    text_hash = free.hash
    await db.execute(
        "INSERT INTO texts (hash, salt, text, author) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING",
        text_hash,
        free.salt,
        text,
        author,
    )
    return text_hash


async def check_texts(db: Database, hashes: Collection[str]) -> dict[str, FreeText | None]:
    """Those of the texts that have not been erased, with None for one that has been altered."""
    rows = await db.fetch("SELECT hash, salt, text FROM texts WHERE hash = ANY($1::text[])", list(hashes))
    stored = {row["hash"]: FreeText(row["text"], row["salt"]) for row in rows}
    return {text_hash: free if free.hash == text_hash else None for text_hash, free in stored.items()}


async def read_texts(db: Database, hashes: Collection[str]) -> dict[str, FreeText]:
    """Those of the texts that have been neither erased nor altered."""
    return {text_hash: free for text_hash, free in (await check_texts(db, hashes)).items() if free}


async def drop_text(db: Database, text_hash: str) -> None:
    """For a text whose event was refused."""
    await db.execute("DELETE FROM texts WHERE hash = $1", text_hash)


async def disown_texts(db: Database, hashes: Collection[str], author: PlayerId) -> None:
    """Those of the texts that this player wrote now belong to nobody, and so outlast the account."""
    await db.execute(
        "UPDATE texts SET author = NULL WHERE hash = ANY($1::text[]) AND author = $2", list(hashes), author
    )
