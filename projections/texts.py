"""Gives a stored text, such as a tournament's name, or a word for what has become of it."""

from collections.abc import Collection

from events.store.database import Database
from events.store.texts import check_texts
from projections.view import ALTERED, ERASED


async def texts_to_show(db: Database, hashes: Collection[str]) -> dict[str, str]:
    """There is one for each hash."""
    texts = await check_texts(db, hashes) if hashes else {}
    kept = {text_hash: free.text if free else ALTERED for text_hash, free in texts.items()}
    return dict.fromkeys(hashes, ERASED) | kept
