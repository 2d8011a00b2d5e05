"""Stores a message once, and delivers it to those who take messages from its author."""

import unicodedata

from asyncpg import Record

from dictionaries.text import MOST_ACCENTS, piled_accents
from events.event import PlayerId
from events.store.database import Connection, Database, Pool
from games.refusals import NotAllowed
from service.limits import Limits, Quota
from service.log.retries import IdempotencyKeyReused
from service.log.texts import BadText, clean_text
from service.people.blocks import blocked_by, blockers_among
from service.talk.circles import Circle
from service.talk.conversations import begin, hold, settle, tell

IN_ONE_PLACE = Quota("messages by one player in one game, tournament or league", 300)
IN_ALL = Quota("messages by one player", 20_000)

_UNSEEN = ("Cf", "Mn", "Me", "Zs", "Cc")


class Muted(NotAllowed):
    message = "You have been muted, so you cannot write messages or announcements."


class NobodyToRead(NotAllowed):
    message = "Nobody else in this game takes messages from you, so this one was not sent."


async def write(pool: Pool, limits: Limits, circle: Circle, author: PlayerId, typed: str, key: str) -> Record:
    """Gives the message's row. A retry gets that even if its author could no longer write it."""
    text = _clean(circle.notice.kind, typed)
    async with pool.acquire() as db, db.transaction(isolation="read_committed"):
        present = await hold(db, circle.stream, circle.members) if author in circle.members else set()
        if earlier := await _sent_before(db, circle.stream, key, text):
            return earlier
        if author not in circle.writers:
            raise circle.refusal
        if await is_muted(db, author):
            raise Muted
        withheld = (present & await blocked_by(db, author)) | await blockers_among(db, present, author)
        readers = present - withheld - {author}
        if not readers and circle.place == "game":  # An announcement is also for those who enter later.
            raise NobodyToRead
        await _require_room(db, limits, circle.stream, author)
        [message] = await db.fetch(
            """WITH stored AS (
                   INSERT INTO messages (place, stream, key, author, at, text)
                   VALUES ($1, $2, $3, $4, $5, $6) RETURNING *
               ), withheld AS (INSERT INTO withheld_messages SELECT id, unnest($7::text[]) FROM stored)
               TABLE stored""",
            circle.place,
            circle.stream,
            key,
            author,
            circle.notice.at,
            text,
            list(withheld),
        )
        await begin(db, circle, readers | {author})
        listening = readers - await _muting(db, circle.stream)
        await settle(db, circle.stream, listening | {author})
        await tell(db, circle, listening)
    return message


async def is_muted(db: Database, player: PlayerId) -> bool:
    return bool(await db.fetchval("SELECT muted FROM players WHERE id = $1", player))


def _clean(what: str, typed: str) -> str:
    text = clean_text(what, typed)
    if all(unicodedata.category(sign) in _UNSEEN for sign in text):
        raise BadText(what=what, why="it has nothing that can be seen")
    if piled_accents(text) is not None:
        raise BadText(what=what, why=f"a letter in it has more than {MOST_ACCENTS} accents")
    return text


async def _sent_before(db: Connection, stream: str, key: str, text: str) -> Record | None:
    row = await db.fetchrow("SELECT * FROM messages WHERE stream = $1 AND key = $2", stream, key)
    if row and row["text"] not in (text, None):
        raise IdempotencyKeyReused
    return row


async def _muting(db: Connection, stream: str) -> set[PlayerId]:
    rows = await db.fetch("SELECT player FROM conversations WHERE stream = $1 AND muted", stream)
    return {player for [player] in rows}


async def _require_room(db: Connection, limits: Limits, stream: str, author: PlayerId) -> None:
    [(here, in_all)] = await db.fetch(
        "SELECT count(*) FILTER (WHERE stream = $2), count(*) FROM messages WHERE author = $1", author, stream
    )
    limits.require_room(IN_ONE_PLACE, here)
    limits.require_room(IN_ALL, in_all)
