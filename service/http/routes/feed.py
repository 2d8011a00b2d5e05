"""A player's own news, as a stream of JSON lines."""

import asyncio
from contextlib import suppress
from typing import Literal

import msgspec
from aiohttp import web
from msgspec import Struct

from games.refusals import Refusal
from projections.listing import ListedGame
from projections.tournament.view import ListedTournament
from projections.view import Person
from service.bills import end_turn
from service.database import DATABASE_AWAY
from service.feeds.feature import Feeds
from service.feeds.feed import Feed, Topic
from service.http.requests import read_token
from service.http.routing import ANSWER_SECONDS, Routes
from service.limits import Rate
from service.talk.news import TalkNews
from service.word_requests.news import WordNews

MEDIA_TYPE = "application/x-ndjson"
KEEP_ALIVE_SECONDS = 10
CONNECTIONS = Rate("new feeds", 120, 60)

ROUTES = Routes("Players")


class FeedLine(Struct, frozen=True, omit_defaults=True):
    type: Literal[Topic, "tournament_invitation", "word_request", "talk", "keep-alive"]
    game: ListedGame | None = None
    tournament: ListedTournament | None = None
    by: Person | None = None  # who invites to it
    request: WordNews | None = None
    talk: TalkNews | None = None


@ROUTES.get("/me/feed", rate=CONNECTIONS, seconds=None, media_type=MEDIA_TYPE, answer=FeedLine)
async def my_feed(feeds: Feeds, request: web.Request, player: Person) -> web.StreamResponse:
    """One JSON object a line: what waits for me, a `keep-alive`, then my turns, invitations and endings.

    A request for a word, in one of my games, gives a line too. So does a change to my messages.

    It ends when the token is revoked or the server stops. After a break, connect again.
    """
    transport = request.transport
    response = web.StreamResponse(headers={"Content-Type": MEDIA_TYPE, "X-Accel-Buffering": "no"})
    if transport is None:
        return response
    with feeds.admitted(transport, player.id):
        async with (
            asyncio.timeout(ANSWER_SECONDS) as opening,
            feeds.following(player.id) as feed,
        ):
            opening.reschedule(None)
            # Once the answer has begun, a failure can only end it.
            with suppress(Refusal, *DATABASE_AWAY):
                await response.prepare(request)
                end_turn()
                await _tell(feeds, request, response, feed)
    return response


async def _tell(feeds: Feeds, request: web.Request, response: web.StreamResponse, feed: Feed) -> None:
    is_quiet = True
    while feeds.is_connected(request.transport):
        async with asyncio.timeout(ANSWER_SECONDS):
            lines = [FeedLine(*news) for news in await feeds.take_news(feed, read_token(request) or "")]
            lines += [
                FeedLine("tournament_invitation", tournament=invitation.tournament, by=invitation.host)
                for invitation in await feeds.take_invitations(feed)
            ]
            lines += [FeedLine("word_request", request=news) for news in await feeds.take_word_news(feed)]
            lines += [FeedLine("talk", talk=news) for news in await feeds.take_talk_news(feed)]
            await response.write(_as_lines([*lines, FeedLine("keep-alive")] if is_quiet else lines))
        is_quiet = True
        with suppress(TimeoutError):
            await asyncio.wait_for(feed.wake.wait(), KEEP_ALIVE_SECONDS)
            is_quiet = False


_as_lines = msgspec.json.Encoder().encode_lines
