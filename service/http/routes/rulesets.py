"""What can be played: rulesets, dictionaries and their words."""

import asyncio
from contextlib import suppress

from aiohttp import web

from dictionaries.dictionary import Lookup
from service.http.routing import Routes
from service.limits import DOWNLOADS
from service.rules_and_words import Catalogue, RulesAndWords

ROUTES = Routes("Rules and words")


@ROUTES.get("/rulesets")
async def rulesets(words: RulesAndWords) -> Catalogue:
    """Every ruleset with its board and options, and every dictionary with its tiles.

    The latest version of each ruleset comes first. Earlier ones follow, for the games made under them.
    """
    return await words.catalogue()


@ROUTES.get("/dictionaries/{name}/words/{word}")
async def look_up(words: RulesAndWords, name: str, word: str) -> Lookup:
    """Whether a word, in any typed spelling, is in a dictionary, and what it means."""
    return await words.look_up(name, word)


@ROUTES.get("/word-lists/{sha256}", rate=DOWNLOADS, seconds=None, media_type="text/plain")
async def word_list(words: RulesAndWords, request: web.Request, sha256: str) -> web.StreamResponse:
    """The words of a list that a game has pinned: exactly the bytes that have this hash."""
    chunks = await words.word_list(sha256)
    response = web.StreamResponse(
        headers={"Content-Type": "text/plain; charset=utf-8", "Cache-Control": "max-age=31536000, immutable"}
    )
    await response.prepare(request)
    with suppress(ConnectionError):
        while chunk := await asyncio.to_thread(next, chunks, b""):
            await response.write(chunk)
    return response
