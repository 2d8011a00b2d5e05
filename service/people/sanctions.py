"""Finds what a player must learn on signing in: why they are shut out, or that their name has changed."""

from events.event import PlayerId
from events.store.database import Database
from games.refusals import NotAllowed
from service.people.names import folded


class Suspended(NotAllowed):
    message = "This account is suspended."

    def __str__(self) -> str:
        reason = self.facts.get("reason")
        return f"{self.message} The reason given: {reason}" if reason else self.message


async def suspension_of(db: Database, player: PlayerId) -> Suspended:
    """The refusal to raise, once they have shown who they are."""
    reason = await db.fetchval(
        """SELECT reason FROM moderation_log LEFT JOIN moderation_reasons USING (entry)
           WHERE target = $1 AND act = 'suspended' ORDER BY entry DESC LIMIT 1""",
        player,
    )
    return Suspended(reason=reason) if reason else Suspended()


async def formerly_called(db: Database, name: str) -> PlayerId | None:
    """The last player to have been renamed from this name."""
    player: PlayerId | None = await db.fetchval(
        "SELECT player FROM renames WHERE old_folded = $1 ORDER BY entry DESC LIMIT 1", folded(name)
    )
    return player
