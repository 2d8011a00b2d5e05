"""Takes a message's words away: its author erases them, or a moderator removes them."""

from events.event import PlayerId
from events.instant import DAY, Instant, later
from events.store.database import Connection, Database, Pool
from service.refusals import NotFound
from service.talk.conversations import hold, settle

RETRY_SECONDS = DAY  # for which a send that comes again is known to have been erased


async def erase_own(pool: Pool, author: PlayerId, message: int) -> None:
    async with pool.acquire() as db, db.transaction(isolation="read_committed"):
        if await db.fetchval("SELECT author FROM messages WHERE id = $1", message) != author:
            raise NotFound(what="message")
        await _blank(db, message, removed=False)


async def remove(db: Connection, message: int) -> bool:
    """Says whether this was its first removal. Its author may have erased it before."""
    return await _blank(db, message, removed=True)


async def is_removed(db: Database, message: int) -> bool:
    return bool(await db.fetchval("SELECT removed FROM messages WHERE id = $1", message))


async def forget_erased(db: Database, now: Instant) -> None:
    """One that a report names stays, since a moderator may yet remove it."""
    await db.execute(
        """DELETE FROM messages WHERE id IN (
               SELECT id FROM messages WHERE text IS NULL AND NOT removed AND at < $1
               AND NOT EXISTS (SELECT FROM reports WHERE message = messages.id) FOR UPDATE SKIP LOCKED)""",
        later(now, -RETRY_SECONDS),
    )


async def _blank(db: Connection, message: int, *, removed: bool) -> bool:
    """Only those to whom it was delivered hear of the change."""
    rows = await db.fetch(
        """SELECT stream, player FROM messages JOIN conversations USING (stream)
           WHERE id = $1 AND NOT EXISTS (
               SELECT FROM withheld_messages AS withheld
               WHERE message = $1 AND withheld.player = conversations.player)""",
        message,
    )
    if not rows:
        return False
    stream = rows[0]["stream"]
    readers = await hold(db, stream, [row["player"] for row in rows])
    changed = await db.fetchval(
        "UPDATE messages SET text = NULL, removed = $2 WHERE id = $1 AND NOT removed RETURNING true",
        message,
        removed,
    )
    await settle(db, stream, readers)
    return bool(changed)
