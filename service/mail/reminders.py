"""Queues mail about turns that wait. It looks at games from outside, so a move does nothing for it."""

from collections.abc import Collection

from events.event import PlayerId
from events.instant import HOUR, MINUTE, Instant, later
from events.store.database import Database
from projections.listing import Listing
from projections.models import lobby
from projections.notices import Notice, reminders
from service.mail import queue
from service.notices.pacing import SKEW_SECONDS

PATIENCE_SECONDS = 2 * MINUTE  # Someone who moves within this time is at the board already.
SPACING_SECONDS = HOUR  # between two mails of one kind about one game
AT_ONCE = 500


async def queue_reminders(db: Database, now: Instant) -> None:
    rows = await db.fetch(
        """SELECT addresses.player, lobby.game, wanted
           FROM addresses
           JOIN lobby_people AS seated ON seated.player = addresses.player AND seated.status = 'playing'
           JOIN lobby USING (position)
           JOIN streams ON streams.id = lobby.game AND streams.deadline IS NOT NULL
           LEFT JOIN mail_reminders AS seen ON (seen.player, seen.game) = (addresses.player, lobby.game)
           WHERE address IS NOT NULL AND (seen.seq IS DISTINCT FROM streams.seq OR seen.due <= $1)
           ORDER BY streams.deadline LIMIT $2""",
        now,
        AT_ONCE,
    )
    if not rows:
        return
    games = await lobby.find(db, {row["game"] for row in rows})
    seen = [
        (player, game, games[game].listing.seq, await _remind(db, games[game].listing, player, wanted, now))
        for player, game, wanted in rows
        if game in games
    ]
    await db.executemany(
        """INSERT INTO mail_reminders (player, game, seq, due)
           SELECT player, $2, $3, $4 FROM addresses WHERE player = $1 FOR KEY SHARE
           ON CONFLICT (player, game) DO UPDATE SET seq = $3, due = $4""",
        sorted(seen),  # so that two servers lock rows in the same order
    )


async def plan_again(db: Database, now: Instant) -> None:
    """Look at each waiting reminder anew, since its time may have been set by a clock that was ahead."""
    await db.execute(
        """UPDATE mail_reminders SET due = $1 WHERE (player, game) IN (
               SELECT player, game FROM mail_reminders WHERE due > $1 FOR UPDATE SKIP LOCKED)""",
        now,
    )


async def forget_finished(db: Database) -> None:
    await db.execute(
        """DELETE FROM mail_reminders
           WHERE NOT EXISTS (SELECT FROM streams WHERE id = game AND deadline IS NOT NULL)"""
    )


async def _remind(
    db: Database, game: Listing, player: PlayerId, wanted: Collection[str], now: Instant
) -> Instant | None:
    """Queue what is due, and say when to look again."""
    upcoming, turn = [], reminders(game, player)
    for notice in turn:
        if notice.kind not in wanted:
            continue
        due = _earliest(game, notice, now)
        if game.banks:
            # A quick clock's bank runs low while its player is at the board, and then no mail could help.
            due = max(due, _earliest(game, turn[0], now))
        if due <= now:
            due = await _spaced(db, player, notice, now)
        if due <= now:
            await queue.add(db, queue.QueuedMail(player, notice.id, notice.kind, game.id, now))
        else:
            upcoming.append(due)
    return min(upcoming, default=None)


def _earliest(game: Listing, notice: Notice, now: Instant) -> Instant:
    if notice.kind != "your_turn":
        return notice.at
    if notice.at > later(now, SKEW_SECONDS):
        return now  # The clock has stepped back, and cannot say how long the turn has waited.
    return later(notice.at, PATIENCE_SECONDS if game.banks else min(PATIENCE_SECONDS, game.move_seconds / 4))


async def _spaced(db: Database, player: PlayerId, notice: Notice, now: Instant) -> Instant:
    last = await db.fetchval(
        """SELECT max(queued) FROM mail
           WHERE player = $1 AND game = $2 AND kind = $3 AND id <> $4 AND queued <= $5""",
        player,
        notice.stream,
        notice.kind,
        notice.id,
        later(now, SKEW_SECONDS),
    )
    return later(last, SPACING_SECONDS) if last else now
