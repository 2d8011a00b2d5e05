"""Finds what a player must learn on signing in: why they are shut out, or that their name has changed."""

from events.event import PlayerId
from events.store.database import Database
from service.people.names import folded


async def why_suspended(db: Database, player: PlayerId) -> str | None:
    """The reason for their latest suspension, if it has one."""
    reason: str | None = await db.fetchval(
        """SELECT reason FROM moderation_log LEFT JOIN moderation_reasons USING (entry)
           WHERE target = $1 AND act = 'suspended' ORDER BY entry DESC LIMIT 1""",
        player,
    )
    return reason


async def formerly_called(db: Database, name: str) -> PlayerId | None:
    """The last player to have been renamed from this name."""
    player: PlayerId | None = await db.fetchval(
        "SELECT player FROM renames WHERE old_folded = $1 ORDER BY entry DESC LIMIT 1", folded(name)
    )
    return player
