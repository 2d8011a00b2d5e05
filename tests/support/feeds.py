"""Reads a player's feed, line by line."""

import asyncio
import json
from contextlib import asynccontextmanager

KEEP_ALIVE = ("keep-alive", None)


@asynccontextmanager
async def feed_of(player):
    headers = {"Authorization": f"Bearer {player.token}"}
    async with player.session.get(f"{player.url}/api/v1/me/feed", headers=headers) as response:
        yield response


async def heard(feed):
    line = json.loads(await asyncio.wait_for(feed.content.readline(), 30))
    return line["type"], line.get("game", {}).get("id")
