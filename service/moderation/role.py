"""Says who is a moderator."""

from events.event import PlayerId
from events.store.database import Database
from games.refusals import NotAllowed


class NotModerator(NotAllowed):
    message = "This is for moderators only."


async def is_moderator(db: Database, player: PlayerId) -> bool:
    """Read each time, so that a revocation takes effect at once. A suspended moderator is still one."""
    return bool(await db.fetchval("SELECT true FROM moderators WHERE player = $1", player))


async def require_moderator(db: Database, player: PlayerId) -> None:
    """In a transaction, the role cannot be revoked until that has ended."""
    if not await db.fetchval(
        """SELECT true FROM players JOIN moderators ON player = id
           WHERE id = $1 AND NOT suspended FOR KEY SHARE""",
        player,
    ):
        raise NotModerator


async def set_moderator(db: Database, player: PlayerId, wanted: bool) -> bool:
    """Says whether that changed anything."""
    grant = "INSERT INTO moderators VALUES ($1) ON CONFLICT DO NOTHING RETURNING true"
    revoke = "DELETE FROM moderators WHERE player = $1 RETURNING true"
    return bool(await db.fetchval(grant if wanted else revoke, player))
