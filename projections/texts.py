"""Gives a stored text, such as a tournament's name, or a word for what has become of it."""

from collections.abc import Collection

from events.store.database import Database
from events.store.texts import FreeText, check_texts
from projections.view import ALTERED, ERASED

REMOVED = FreeText("(removed)", salt="")  # in place of a text that a moderator has removed


async def stored_texts(db: Database, hashes: Collection[str]) -> dict[str, FreeText | None]:
    """An erased text is absent, a removed one is `REMOVED`, and an altered one is None."""
    texts = await check_texts(db, hashes) if hashes else {}
    if unsound := [text_hash for text_hash, free in texts.items() if free is None]:
        rows = await db.fetch("SELECT hash FROM texts WHERE hash = ANY($1::text[]) AND removed", unsound)
        texts |= {row["hash"]: REMOVED for row in rows}
    return texts


async def texts_to_show(db: Database, hashes: Collection[str]) -> dict[str, str]:
    """There is one for each hash."""
    texts = await stored_texts(db, hashes)
    kept = {text_hash: free.text if free else ALTERED for text_hash, free in texts.items()}
    return dict.fromkeys(hashes, ERASED) | kept
