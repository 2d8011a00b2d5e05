"""Checks a statement or a reason, and keeps it only if its event is stored."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from events.event import PlayerId
from events.store.database import Database
from events.store.texts import drop_text, keep_text
from games.refusals import AgainstRules, Refusal
from service.log.journal import Contended, UnknownStream

LONGEST = {
    "statement": 5000,
    "reason": 2000,
    "question": 2000,
    "comment": 2000,
    "description": 2000,
    "message": 500,
    "announcement": 2000,
}

_LINE_BREAK = re.compile("\r\n|[\r\v\f\x85\u2028\u2029]")
_NOT_TEXT = re.compile("[\0-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]")


class BadText(AgainstRules):
    message = "The {what} cannot be used: {why}."


def clean_text(what: str, typed: str) -> str:
    text = _LINE_BREAK.sub("\n", typed).strip()
    if not text:
        raise BadText(what=what, why="it is empty")
    if len(text) > LONGEST[what]:
        raise BadText(what=what, why=f"it has {len(text)} characters, and the limit is {LONGEST[what]}")
    if found := _NOT_TEXT.search(text):
        raise BadText(what=what, why=f"it holds U+{ord(found[0]):04X}, which is not text")
    return text


@asynccontextmanager
async def storing_text(
    db: Database, what: str, typed: str, author: PlayerId | None, salt: str | None = None
) -> AsyncIterator[str]:
    """Give the text's hash. If the database fails the text stays, since its event may have been stored."""
    text_hash = await keep_text(db, clean_text(what, typed), author, salt)
    try:
        yield text_hash
    except (Refusal, UnknownStream, Contended):
        if salt is None:  # Otherwise another request's event may hold the same hash.
            await drop_text(db, text_hash)
        raise
