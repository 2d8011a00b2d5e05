"""Keeps an operator's changes to each dictionary, and which list they make of which."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct, convert

from dictionaries.amendments import Change
from events.instant import Instant
from events.store.database import Database
from service.bills import charge
from service.paging import After, cut

FORM_SECONDS = 2e-6  # about what sending one form costs the database


class AmendedWord(Change, frozen=True, kw_only=True):
    amendment: Annotated[int, Meta(description="Counted from 1. One amendment can change many words")]
    at: Instant


class Amendments(Struct, frozen=True):
    words: list[AmendedWord]
    next: str | None


async def last_amendment(db: Database, dictionary: str) -> int:
    """Its number, or 0."""
    found: int | None = await db.fetchval(
        "SELECT amendment FROM amended_words WHERE dictionary = $1 ORDER BY position DESC LIMIT 1", dictionary
    )
    return found or 0


async def changes_up_to(db: Database, dictionary: str, amendment: int) -> list[Change]:
    rows = await db.fetch(
        """SELECT word, added, forms, gloss, reason FROM amended_words
           WHERE dictionary = $1 AND amendment <= $2 ORDER BY position""",
        dictionary,
        amendment,
    )
    return convert([dict(row) for row in rows], list[Change])


async def store_changes(
    db: Database, dictionary: str, amendment: int, at: Instant, changes: Sequence[Change]
) -> None:
    first = await db.fetchval("SELECT count(*) + 1 FROM amended_words WHERE dictionary = $1", dictionary)
    await db.executemany(
        "INSERT INTO amended_words VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)",
        [
            (dictionary, position, amendment, at, it.word, it.added, it.forms, it.gloss, it.reason)
            for position, it in enumerate(changes, first)
        ],
    )


async def page_of_changes(db: Database, dictionary: str, after: After, limit: int) -> Amendments:
    """Newest first."""
    found = await db.fetch(
        """SELECT position, amendment, at, word, added, forms, gloss, reason FROM amended_words
           WHERE dictionary = $1 AND ($2::bigint IS NULL OR position < $2) ORDER BY position DESC LIMIT $3""",
        dictionary,
        after,
        limit + 1,
    )
    charge(FORM_SECONDS * sum(len(row["forms"]) for row in found))
    rows, following = cut(found, limit, lambda row: row["position"])
    return Amendments(convert([dict(row) for row in rows], list[AmendedWord]), following)


async def list_made(db: Database, dictionary: str, amendment: int, base: str) -> str | None:
    found: str | None = await db.fetchval(
        "SELECT hash FROM amended_lists WHERE (dictionary, amendment, base) = ($1, $2, $3)",
        dictionary,
        amendment,
        base,
    )
    return found


async def note_list(db: Database, dictionary: str, amendment: int, base: str, made: str) -> None:
    await db.execute(
        "INSERT INTO amended_lists VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING",
        dictionary,
        amendment,
        base,
        made,
    )
