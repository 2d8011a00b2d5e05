"""A player's own news, as a stream of JSON lines."""

import asyncio
from contextlib import suppress
from typing import Literal

import msgspec
from aiohttp import web
from msgspec import Struct

from games.refusals import Refusal
from projections.listing import ListedGame
from projections.view import Person
from service.database import DATABASE_AWAY
from service.feeds import Feed, Feeds, Topic
from service.http.requests import read_token
from service.http.routing import ANSWER_SECONDS, Routes
from service.limits import Quota, Rate
from service.people.directory import Directory
from service.play.lists import with_names
from service.site import Site

MEDIA_TYPE = "application/x-ndjson"
KEEP_ALIVE_SECONDS = 10
CONNECTIONS = Rate("new feeds", 120, 60)
FEEDS_A_PLAYER = Quota("feeds for one player", 10)
FEEDS_A_SERVER = Quota("feeds on this server", 5000)

ROUTES = Routes("Players")


class FeedLine(Struct, frozen=True, omit_defaults=True):
    type: Literal[Topic, "keep-alive"]
    game: ListedGame | None = None


@ROUTES.get("/me/feed", rate=CONNECTIONS, seconds=None, media_type=MEDIA_TYPE, answer=FeedLine)
async def my_feed(site: Site, feeds: Feeds, request: web.Request, player: Person) -> web.StreamResponse:
    """One JSON object a line: what waits for me, a `keep-alive`, then my turns, invitations and endings.

    It ends when the token is revoked or the server stops. After a break, connect again.
    """
    readers, transport = feeds.readers, request.transport
    response = web.StreamResponse(headers={"Content-Type": MEDIA_TYPE, "X-Accel-Buffering": "no"})
    if transport is None:
        return response
    connected = [reader for each, reader in readers.items() if not each.is_closing()]
    site.limits.require_room(FEEDS_A_SERVER, len(connected))
    site.limits.require_room(FEEDS_A_PLAYER, connected.count(player.id))
    readers[transport] = player.id
    try:
        async with (
            asyncio.timeout(ANSWER_SECONDS) as opening,
            feeds.following(player.id) as feed,
        ):
            opening.reschedule(None)
            # Once the answer has begun, a failure can only end it.
            with suppress(Refusal, *DATABASE_AWAY):
                await response.prepare(request)
                await _tell(feeds, site.directory, request, response, feed)
    finally:
        readers.pop(transport, None)
        if transport.get_write_buffer_size():
            transport.abort()
    return response


async def _tell(
    feeds: Feeds, directory: Directory, request: web.Request, response: web.StreamResponse, feed: Feed
) -> None:
    is_quiet = True
    while request.transport in feeds.readers:
        feed.wake.clear()
        news = feed.take()
        async with asyncio.timeout(ANSWER_SECONDS):
            await directory.bearer(read_token(request) or "")
            games = await with_names(directory, [game for _, game in news])
            lines = [FeedLine(topic, game) for (topic, _), game in zip(news, games, strict=True)]
            await response.write(_as_lines([*lines, FeedLine("keep-alive")] if is_quiet else lines))
        is_quiet = True
        with suppress(TimeoutError):
            await asyncio.wait_for(feed.wake.wait(), KEEP_ALIVE_SECONDS)
            is_quiet = False


_as_lines = msgspec.json.Encoder().encode_lines
