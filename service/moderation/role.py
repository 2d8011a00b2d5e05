"""Says who is a moderator, and whom a moderator may act on."""

from events.event import PlayerId
from events.store.database import Database
from games.refusals import NotAllowed
from service.accounts.standing import hold_account


class NotModerator(NotAllowed):
    message = "This is for moderators only."


class OwnAccount(NotAllowed):
    message = "A moderator cannot act on their own account."


class FellowModerator(NotAllowed):
    message = "That player is a moderator. Only the operator can act on their account."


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


async def require_may_act_on(db: Database, moderator: PlayerId, target: PlayerId) -> None:
    """In a transaction, the target cannot become a moderator until that has ended."""
    await require_moderator(db, moderator)
    if target == moderator:
        raise OwnAccount
    await hold_account(db, target)
    if await is_moderator(db, target):
        raise FellowModerator


async def set_moderator(db: Database, player: PlayerId, wanted: bool) -> bool:
    """Says whether that changed anything."""
    grant = "INSERT INTO moderators VALUES ($1) ON CONFLICT DO NOTHING RETURNING true"
    revoke = "DELETE FROM moderators WHERE player = $1 RETURNING true"
    return bool(await db.fetchval(grant if wanted else revoke, player))
