"""The games whose guests hear of them only once their creators have joined, which may be never."""

from collections.abc import Collection

from events.store.database import Database


async def defer_invitations(db: Database, game: str) -> None:
    """Before the game is created. The guests of one that exists may have been told already."""
    await db.execute(
        """INSERT INTO deferred_invitations SELECT $1::text
           WHERE NOT EXISTS (SELECT FROM streams WHERE id = $1) ON CONFLICT DO NOTHING""",
        game,
    )


async def deferred_among(db: Database, games: Collection[str]) -> set[str]:
    if not games:
        return set()
    rows = await db.fetch("SELECT game FROM deferred_invitations WHERE game = ANY($1::text[])", list(games))
    return {game for (game,) in rows}
