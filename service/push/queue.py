"""The queue of pushes. A row stays for a while after it is sent, so that nothing is queued twice."""

from typing import Literal

from msgspec import Struct

from events.event import PlayerId
from events.instant import DAY, HOUR, Instant, later
from events.store.database import Database
from projections.notices import Notice, NoticeKind
from service.ids import new_id
from service.notices.pacing import SKEW_SECONDS
from service.people.directory import token_hash
from service.push.subscriptions import NotSubscribed

TRYING_SECONDS = DAY
KEPT_SECONDS = 3 * DAY


class QueuedPush(Struct, frozen=True):
    subscription: str
    id: str
    kind: NoticeKind | Literal["trial"]
    game: str | None  # of a reminder
    queued: Instant


async def add_notices(db: Database, now: Instant) -> None:
    """Queue the notices that are new since the last time, for each device that wanted them by then."""
    await db.execute(
        """WITH span AS (
               SELECT push_cursor.position AS first, read_models.position AS until
               FROM push_cursor, read_models
               WHERE name = 'notices' AND read_models.position > push_cursor.position
               FOR UPDATE OF push_cursor SKIP LOCKED
           ), moved AS (
               UPDATE push_cursor SET position = until FROM span
           ), direct AS (
               UPDATE direct_notices SET unpushed = false WHERE (player, id) IN (
                   SELECT player, direct_notices.id FROM direct_notices JOIN players ON players.id = player
                   WHERE unpushed
                   FOR UPDATE OF direct_notices SKIP LOCKED FOR KEY SHARE OF players SKIP LOCKED)
               RETURNING player, id, kind, at
           ), news AS (
               SELECT player, id, kind, at FROM notices
               WHERE position >= (SELECT first FROM span) AND position < (SELECT until FROM span)
               UNION ALL TABLE direct)
           INSERT INTO pushes (subscription, id, kind, at, queued)
           SELECT device.id, news.id, kind, at, $1 FROM news JOIN push_subscriptions AS device USING (player)
           WHERE kind = ANY(wanted) AND (at >= since OR since > $2) AND at > $3
           FOR KEY SHARE OF device ON CONFLICT DO NOTHING""",
        now,
        later(now, SKEW_SECONDS),
        later(now, -TRYING_SECONDS),
    )


async def add_reminder(db: Database, player: PlayerId, notice: Notice, now: Instant) -> None:
    """Whoever turns push on is not told of the turns that were waiting already."""
    await db.execute(
        """INSERT INTO pushes (subscription, id, kind, game, at, queued)
           SELECT id, $2, $3, $4, $5::text, $6 FROM push_subscriptions
           WHERE player = $1 AND $3 = ANY(wanted) AND ($5 >= since OR since > $7) AND $5 > $8
           FOR KEY SHARE ON CONFLICT DO NOTHING""",
        player,
        notice.id,
        notice.kind,
        notice.stream,
        notice.at,
        now,
        later(now, SKEW_SECONDS),
        later(now, -TRYING_SECONDS),
    )


async def add_trial(db: Database, token: str, now: Instant) -> None:
    if not await db.fetchval(
        """INSERT INTO pushes (subscription, id, kind, at, queued)
           SELECT id, $2, 'trial', $3, $3 FROM push_subscriptions WHERE token = $1 FOR KEY SHARE
           RETURNING true""",
        token_hash(token),
        new_id(),
        now,
    ):
        raise NotSubscribed


async def waiting_for(db: Database, subscription: str, most: int) -> list[QueuedPush]:
    """Oldest first, so that the latest news ends up on top."""
    rows = await db.fetch(
        """SELECT subscription, id, kind, game, queued FROM pushes WHERE subscription = $1 AND waiting
           ORDER BY at, id LIMIT $2""",
        subscription,
        most,
    )
    return [QueuedPush(*row) for row in rows]


async def close(db: Database, push: QueuedPush) -> None:
    await db.execute(
        "UPDATE pushes SET waiting = false WHERE subscription = $1 AND id = $2", push.subscription, push.id
    )


async def drop(db: Database, push: QueuedPush) -> None:
    """For a push that is no longer needed, so that it does not count as sent."""
    await db.execute("DELETE FROM pushes WHERE subscription = $1 AND id = $2", push.subscription, push.id)


async def sent_lately(db: Database, push: QueuedPush, now: Instant) -> int:
    """How many of this kind, queued in the last hour, the device has been sent."""
    count: int = await db.fetchval(
        """SELECT count(*) FROM pushes
           WHERE subscription = $1 AND kind = $2 AND queued > $3 AND queued <= $4 AND NOT waiting""",
        push.subscription,
        push.kind,
        later(now, -HOUR),
        later(now, SKEW_SECONDS),
    )
    return count


async def forget_old(db: Database, now: Instant) -> None:
    await db.execute("DELETE FROM pushes WHERE queued < $1", later(now, -KEPT_SECONDS))
