"""The queue of mail. A row stays for a while after it is sent, so that nothing is queued twice."""

from msgspec import Struct

from events.event import PlayerId
from events.instant import DAY, HOUR, MINUTE, Instant, later, seconds_between
from events.store.database import Database
from projections.notices import NoticeKind
from service.accounts.links import Purpose
from service.notices.pacing import LONGEST_RETRY_SECONDS, SKEW_SECONDS, retry_seconds

LEASE_SECONDS = 5 * MINUTE  # After this, a server that took a mail is presumed dead.
TRYING_SECONDS = 3 * DAY
KEPT_SECONDS = 30 * DAY


class QueuedMail(Struct, frozen=True):
    player: PlayerId
    id: str
    kind: NoticeKind | Purpose
    game: str | None
    queued: Instant
    attempts: int = 0


async def add(db: Database, mail: QueuedMail) -> None:
    await db.execute(
        """INSERT INTO mail (player, id, kind, game, queued, due)
           SELECT player, $2, $3, $4, $5, $5 FROM addresses WHERE player = $1 FOR KEY SHARE
           ON CONFLICT DO NOTHING""",
        mail.player,
        mail.id,
        mail.kind,
        mail.game,
        mail.queued,
    )


async def add_notices(db: Database, now: Instant) -> None:
    """Queue the notices that are new since the last time. A rebuild does not move the cursor back.

    An address that seems to be confirmed in the future was confirmed before the clock stepped back.
    """
    await db.execute(
        """WITH span AS (
               SELECT mail_cursor.position AS since, read_models.position AS until
               FROM mail_cursor, read_models
               WHERE name = 'notices' AND read_models.position > mail_cursor.position
               FOR UPDATE OF mail_cursor SKIP LOCKED
           ), moved AS (UPDATE mail_cursor SET position = until FROM span)
           INSERT INTO mail (player, id, kind, queued, due)
           SELECT player, id, kind, $1, $1 FROM notices JOIN addresses USING (player)
           WHERE position >= (SELECT since FROM span) AND position < (SELECT until FROM span)
             AND kind = ANY(wanted) AND (at >= confirmed OR confirmed > $1) AND at > $2
           FOR KEY SHARE OF addresses ON CONFLICT DO NOTHING""",
        now,
        later(now, -TRYING_SECONDS),
    )


async def add_direct_notices(db: Database, now: Instant) -> None:
    """Queue the new ones of those that no event causes, by the rules of `add_notices`."""
    await db.execute(
        """WITH considered AS (
               UPDATE direct_notices SET fresh = false WHERE (player, id) IN (
                   SELECT player, direct_notices.id FROM direct_notices JOIN players ON players.id = player
                   WHERE fresh FOR UPDATE OF direct_notices SKIP LOCKED FOR KEY SHARE OF players SKIP LOCKED)
               RETURNING player, id, kind, at, urgent)
           INSERT INTO mail (player, id, kind, queued, due)
           SELECT player, id, kind, $1, $1 FROM considered JOIN addresses USING (player)
           WHERE (urgent OR kind = ANY(wanted)) AND (at >= confirmed OR confirmed > $1) AND at > $2
           FOR KEY SHARE OF addresses ON CONFLICT DO NOTHING""",
        now,
        later(now, -TRYING_SECONDS),
    )


async def take(db: Database, now: Instant) -> QueuedMail | None:
    """The mail that is longest due. No other server takes it until the lease runs out.

    The clock may have stepped back. So a first try never waits, nor does one that is due further
    ahead than any wait could have put it.
    """
    row = await db.fetchrow(
        """UPDATE mail SET due = $2, attempts = attempts + 1 WHERE (player, id) = (
               SELECT player, id FROM mail WHERE due IS NOT NULL AND (due <= $1 OR due > $3 OR attempts = 0)
               ORDER BY due LIMIT 1 FOR UPDATE SKIP LOCKED)
           RETURNING player, id, kind, game, queued, attempts""",
        now,
        later(now, LEASE_SECONDS),
        later(now, max(LEASE_SECONDS, LONGEST_RETRY_SECONDS)),
    )
    return QueuedMail(*row) if row else None


async def postpone(db: Database, mail: QueuedMail, now: Instant) -> None:
    await _set_due(db, mail, later(now, retry_seconds(mail.attempts)))


async def close(db: Database, mail: QueuedMail) -> None:
    await _set_due(db, mail, None)


async def drop(db: Database, mail: QueuedMail) -> None:
    """For a mail that is no longer needed, so that it does not count as sent."""
    await db.execute("DELETE FROM mail WHERE player = $1 AND id = $2", mail.player, mail.id)


async def sent_lately(db: Database, mail: QueuedMail, now: Instant) -> int:
    """How many of this kind, queued in the last hour, the player has been sent."""
    count: int = await db.fetchval(
        """SELECT count(*) FROM mail
           WHERE player = $1 AND kind = $2 AND queued > $3 AND queued <= $4 AND due IS NULL""",
        mail.player,
        mail.kind,
        later(now, -HOUR),
        later(now, SKEW_SECONDS),
    )
    return count


async def longest_wait(db: Database, now: Instant) -> float:
    """The age in seconds of the oldest mail that is still to be sent."""
    oldest = await db.fetchval(
        "SELECT min(queued) FROM mail WHERE due IS NOT NULL AND queued > $1", later(now, -TRYING_SECONDS)
    )
    return max(0, seconds_between(oldest, now)) if oldest else 0


async def forget_old(db: Database, now: Instant) -> None:
    await db.execute("DELETE FROM mail WHERE queued < $1", later(now, -KEPT_SECONDS))


async def _set_due(db: Database, mail: QueuedMail, due: Instant | None) -> None:
    await db.execute("UPDATE mail SET due = $3 WHERE player = $1 AND id = $2", mail.player, mail.id, due)
