"""Who has blocked whom: what features ask before they let one player reach another."""

from collections.abc import Collection

from events.event import PlayerId
from events.store.database import Database


async def has_blocked(db: Database, player: PlayerId, other: PlayerId) -> bool:
    return bool(
        await db.fetchval("SELECT true FROM blocks WHERE blocker = $1 AND blocked = $2", player, other)
    )


async def blocked_by(db: Database, player: PlayerId) -> set[PlayerId]:
    return {row["blocked"] for row in await db.fetch("SELECT blocked FROM blocks WHERE blocker = $1", player)}


async def blockers_among(db: Database, others: Collection[PlayerId], player: PlayerId) -> set[PlayerId]:
    rows = await db.fetch(
        "SELECT blocker FROM blocks WHERE blocker = ANY($1::text[]) AND blocked = $2", list(others), player
    )
    return {row["blocker"] for row in rows}
