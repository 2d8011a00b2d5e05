"""Reads an inbox as its sentences."""

from projections.follow import rebuild
from projections.models import notices
from projections.news.items import PHRASINGS


async def news_of(player):
    """The notices of tournaments, leagues and time given, oldest first."""
    inbox = await player.get("/me/notices?kinds=all&limit=200")
    return [notice for notice in reversed(inbox["notices"]) if notice["kind"] in PHRASINGS]


async def told(player):
    return [notice["present_text"] for notice in await news_of(player)]


async def items(player):
    return [notice["news"] for notice in await news_of(player)]


async def require_same_after_rebuild(server):
    await server.site.follower.settle()
    stored = "SELECT * FROM notices ORDER BY player, id"
    async with server.site.pool.acquire() as db:
        before = await db.fetch(stored)
        await rebuild(db, notices.MODEL, lambda done, total: None)
        assert await db.fetch(stored) == before
