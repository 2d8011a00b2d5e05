"""What can be played: rulesets, dictionaries and their words."""

import asyncio
from contextlib import suppress
from typing import Annotated

from aiohttp import web
from msgspec import Meta, Struct

from dictionaries.dictionary import Lookup
from service.amendments import Amendments
from service.bills import end_turn, rest
from service.http.requests import has_copy, takes_gzip
from service.http.routing import Routes
from service.limits import DOWNLOADS
from service.paging import Paging
from service.rules_and_words import Catalogue, RulesAndWords

ROUTES = Routes("Rules and words")

LIST_HEADERS = {
    "Content-Type": "text/plain; charset=utf-8",
    "Cache-Control": "max-age=31536000, immutable",
    "Vary": "Accept-Encoding",
}


@ROUTES.get("/rulesets")
async def rulesets(words: RulesAndWords) -> Catalogue:
    """Every ruleset with its board and options, and every dictionary with its tiles.

    The latest version of each ruleset comes first. Earlier ones follow, for the games made under them.
    """
    return await words.catalogue()


class InGame(Struct, frozen=True):
    game: Annotated[
        str | None, Meta(description="Judge it by this game's own list, and the words allowed in it")
    ] = None


@ROUTES.get("/dictionaries/{name}/words/{word}")
async def look_up(words: RulesAndWords, name: str, word: str, query: InGame) -> Lookup:
    """Whether a word, in any typed spelling, is in a dictionary, and what it means."""
    return await words.look_up(name, word, query.game)


@ROUTES.get("/dictionaries/{name}/amendments")
async def amendments(words: RulesAndWords, name: str, query: Paging) -> Amendments:
    """The words that the operator has added to a dictionary or removed from it, newest first."""
    return await words.amendments(name, query)


@ROUTES.get("/word-lists/{sha256}", rate=DOWNLOADS, seconds=None, media_type="text/plain")
async def word_list(words: RulesAndWords, request: web.Request, sha256: str) -> web.StreamResponse:
    """The words of a list that a game has pinned: exactly the bytes that have this hash.

    They come compressed to a client that accepts gzip. The hash is also the ETag.
    """
    listed = await words.word_list(sha256)
    headers = {**LIST_HEADERS, "ETag": f'W/"{sha256}"'}
    if has_copy(request, sha256):
        return web.Response(status=304, headers=headers)
    file = await words.files.file_of(listed)
    response = web.StreamResponse(headers=headers)
    if takes_gzip(request):
        response.headers["Content-Encoding"] = "gzip"
        response.content_length, pieces = file.gzipped_size, file.gzipped()
    else:
        response.content_length, pieces = file.plain_size, file.plain()
    end_turn()
    with suppress(ConnectionError):
        await response.prepare(request)
        for piece in pieces:
            await response.write(piece)
            await asyncio.sleep(0)  # A write lets nothing else run while its reader keeps up.
            await rest()
    return response
