"""Keeps each player's side of a conversation: what is unread, the notice of that, and waking their feeds."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager

from msgspec.structs import replace

from events.event import PlayerId
from events.store.database import Connection, Database, Pool
from projections.news.telling import without
from service.database.wake_ups import CHANNEL
from service.ids import new_id
from service.notices.direct import tell_each
from service.talk.circles import Circle
from service.talk.news import FOLLOWED, TALK_TOPIC

_WAKE_UP = f"{TALK_TOPIC} database "


async def hold(db: Connection, stream: str, players: Collection[PlayerId]) -> set[PlayerId]:
    """Changes to one stream's messages take turns. Gives those of the players who have an account."""
    # An erasure locks the account and then its rows. In the other order, each would wait for the other.
    rows = await db.fetch("SELECT id FROM players WHERE id = ANY($1::text[]) FOR KEY SHARE", list(players))
    await db.execute("SELECT pg_advisory_xact_lock(hashtext('talk'), hashtext($1))", stream)
    return {row["id"] for row in rows}


async def begin(db: Connection, circle: Circle, players: Collection[PlayerId]) -> None:
    await db.execute(
        """INSERT INTO conversations (stream, place, player) SELECT $1, $2, unnest($3::text[])
           ON CONFLICT DO NOTHING""",
        circle.stream,
        circle.place,
        list(players),
    )


async def settle(db: Connection, stream: str, players: Collection[PlayerId]) -> None:
    """What these players see has changed. A notice goes once it, or all that it stands for, is read."""
    await db.execute(
        """WITH settled AS (
               UPDATE conversations SET revision = DEFAULT, unread_from = (
                   SELECT author FROM unread_messages($1, player, read_to) ORDER BY id DESC LIMIT 1)
               WHERE stream = $1 AND player = ANY($2::text[]) RETURNING player)
           SELECT pg_notify($3, $4 || player) FROM settled""",
        stream,
        list(players),
        CHANNEL,
        _WAKE_UP,
    )
    await db.execute(
        """WITH spent AS (
               SELECT own.player, notice FROM conversations AS own
               LEFT JOIN notices_read AS mark ON (mark.player, mark.id) = (own.player, notice)
               WHERE stream = $1 AND own.player = ANY($2::text[]) AND notice IS NOT NULL
                 AND (unread_from IS NULL OR mark.id IS NOT NULL)
           ), withdrawn AS (DELETE FROM direct_notices WHERE (player, id) IN (TABLE spent)
           ), unmarked AS (DELETE FROM notices_read WHERE (player, id) IN (TABLE spent))
           UPDATE conversations SET notice = NULL WHERE stream = $1 AND (player, notice) IN (TABLE spent)""",
        stream,
        list(players),
    )


async def tell(db: Connection, circle: Circle, readers: Collection[PlayerId]) -> None:
    """One notice stands for all that is unread. It has neither words nor author, so it outlives neither."""
    notice = replace(circle.notice, id=new_id())
    untold = await db.fetch(
        """UPDATE conversations SET notice = $3
           WHERE stream = $1 AND player = ANY($2::text[]) AND unread_from IS NOT NULL AND notice IS NULL
           RETURNING player""",
        circle.stream,
        list(readers),
        notice.id,
    )
    await tell_each(
        db, [(it, replace(notice, people=tuple(without(notice.people, [it])))) for [it] in untold]
    )


async def mark_read(pool: Pool, circle: Circle, reader: PlayerId, through: int) -> None:
    async with _changing(pool, circle, reader) as db:
        await db.execute(
            """UPDATE conversations
               SET read_to = greatest(read_to, (SELECT max(id) FROM messages WHERE stream = $1 AND id <= $3))
               WHERE stream = $1 AND player = $2""",
            circle.stream,
            reader,
            through,
        )


async def set_muted(pool: Pool, circle: Circle, reader: PlayerId, muted: bool) -> None:
    async with _changing(pool, circle, reader) as db:
        await db.execute(
            "UPDATE conversations SET muted = $3 WHERE stream = $1 AND player = $2",
            circle.stream,
            reader,
            muted,
        )


async def settle_unread_from(pool: Pool, author: PlayerId, reader: PlayerId | None = None) -> None:
    """The author's messages have gone, for one reader or for all."""
    for stream, readers in await pool.fetch(
        """SELECT stream, array_agg(player) FROM conversations
           WHERE unread_from = $1 AND player = coalesce($2, player) GROUP BY stream""",
        author,
        reader,
    ):
        async with pool.acquire() as db, db.transaction(isolation="read_committed"):
            await settle(db, stream, await hold(db, stream, readers))


async def settle_leavers(pool: Pool, circle: Circle) -> None:
    """Whoever has left can no longer read what was unread, so it counts as read."""
    rows = await pool.fetch(
        """SELECT player FROM conversations
           WHERE stream = $1 AND unread_from IS NOT NULL AND player <> ALL($2::text[])""",
        circle.stream,
        list(circle.members),
    )
    if not rows:
        return
    async with pool.acquire() as db, db.transaction(isolation="read_committed"):
        leavers = await hold(db, circle.stream, [player for [player] in rows])
        await db.execute(
            """UPDATE conversations
               SET read_to = greatest(read_to, (SELECT max(id) FROM messages WHERE stream = $1))
               WHERE stream = $1 AND player = ANY($2::text[])""",
            circle.stream,
            list(leavers),
        )
        await settle(db, circle.stream, leavers)


async def revise_latest(db: Database, player: PlayerId, shared_with: PlayerId | None = None) -> None:
    """A block or a moderator has changed what the player may read or write, which their feeds then say.

    A row that is locked is getting a new revision anyway.
    """
    await db.execute(
        """WITH revised AS (
               UPDATE conversations SET revision = DEFAULT WHERE player = $1 AND stream IN (
                   SELECT stream FROM conversations AS own WHERE player = $1 AND EXISTS (
                       SELECT FROM conversations WHERE stream = own.stream AND player = coalesce($2, $1))
                   ORDER BY revision DESC LIMIT $3 FOR UPDATE SKIP LOCKED))
           SELECT pg_notify($4, $5 || $1)""",
        player,
        shared_with,
        FOLLOWED,
        CHANNEL,
        _WAKE_UP,
    )


@asynccontextmanager
async def _changing(pool: Pool, circle: Circle, reader: PlayerId) -> AsyncIterator[Connection]:
    async with pool.acquire() as db, db.transaction(isolation="read_committed"):
        own = await hold(db, circle.stream, [reader])
        await begin(db, circle, own)
        yield db
        await settle(db, circle.stream, own)
