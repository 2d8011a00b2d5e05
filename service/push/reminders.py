"""Queues pushes about turns that wait. It looks at games from outside, so a move does nothing for it."""

from msgspec import Struct
from msgspec.structs import astuple

from events.event import PlayerId
from events.instant import MINUTE, Instant, later
from events.store.database import Database
from projections.listing import Listing
from projections.models import lobby
from projections.notices import reminders
from service.notices.pacing import SKEW_SECONDS
from service.push import queue

AT_THE_BOARD_SECONDS = 2 * MINUTE  # Someone who has moved within this time needs no push yet.
AT_ONCE = 500


class Seen(Struct, frozen=True):
    """What was last seen of one player's game."""

    player: PlayerId
    game: str
    seq: int | None
    turn: int | None  # if it was theirs
    moved: Instant | None
    due: Instant | None


async def queue_reminders(db: Database, now: Instant) -> None:
    rows = await db.fetch(
        """SELECT seated.player, lobby.game, seen.seq, seen.turn, seen.moved, seen.due
           FROM lobby_people AS seated
           JOIN lobby USING (position)
           JOIN streams ON streams.id = lobby.game AND streams.deadline IS NOT NULL
           LEFT JOIN push_reminders AS seen ON (seen.player, seen.game) = (seated.player, lobby.game)
           WHERE seated.status = 'playing' AND seated.player IN (SELECT player FROM push_subscriptions)
             AND (seen.seq IS DISTINCT FROM streams.seq OR seen.due <= $1 OR seen.moved > $2)
           ORDER BY streams.deadline LIMIT $3""",
        now,
        later(now, SKEW_SECONDS),
        AT_ONCE,
    )
    if not rows:
        return
    games = await lobby.find(db, {row["game"] for row in rows})
    seen = [
        await _look(db, games[row["game"]].listing, Seen(*row), now) for row in rows if row["game"] in games
    ]
    await db.executemany(
        """INSERT INTO push_reminders (player, game, seq, turn, moved, due)
           SELECT id, $2, $3, $4, $5, $6 FROM players WHERE id = $1 FOR KEY SHARE
           ON CONFLICT (player, game) DO UPDATE SET seq = $3, turn = $4, moved = $5, due = $6""",
        sorted(map(astuple, seen)),  # so that two servers lock rows in the same order
    )


async def forget_finished(db: Database) -> None:
    await db.execute(
        """DELETE FROM push_reminders
           WHERE NOT EXISTS (SELECT FROM streams WHERE id = game AND deadline IS NOT NULL)"""
    )


async def _look(db: Database, game: Listing, before: Seen, now: Instant) -> Seen:
    """Queue what is due, and note when to look again."""
    turn = game.turn if game.mover == before.player else None
    moved = before.moved if before.turn in (None, turn) else game.updated_at
    moved = moved and min(moved, now)  # The clock may have stepped back.
    earliest = later(moved, AT_THE_BOARD_SECONDS) if moved else now
    upcoming = []
    for notice in reminders(game, before.player):
        due = earliest if notice.kind == "your_turn" else max(earliest, notice.at)
        if due <= now:
            await queue.add_reminder(db, before.player, notice, now)
        else:
            upcoming.append(due)
    return Seen(before.player, game.id, game.seq, turn, moved, min(upcoming, default=None))
