"""What other features ask before they let one player reach another."""

from events.event import PlayerId
from events.store.database import Database


async def has_blocked(db: Database, player: PlayerId, other: PlayerId) -> bool:
    return bool(
        await db.fetchval("SELECT true FROM blocks WHERE blocker = $1 AND blocked = $2", player, other)
    )


async def blocked_by(db: Database, player: PlayerId) -> set[PlayerId]:
    return {row["blocked"] for row in await db.fetch("SELECT blocked FROM blocks WHERE blocker = $1", player)}
