"""What can be played: rulesets, dictionaries and their words."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated

from aiohttp import web
from msgspec import Meta, Struct

from dictionaries.dictionary import Dictionary, Lookup
from dictionaries.tiles import TileSet
from games.grid import Board
from games.ruleset import Ruleset
from games.rulesets import RULESETS, VERSIONS
from service.http.routing import Routes
from service.lexicon import UnknownDictionary, UnknownWordList
from service.limits import DOWNLOADS
from service.refusals import NotFound
from service.site import Site

ROUTES = Routes("Rules and words")


class RulesetView(Struct, frozen=True, kw_only=True):
    name: str
    title: str
    rules: Annotated[int, Meta(description="The version, as in a game's `rules`")]
    least_seats: int
    most_seats: int
    rack: int
    swap_minimum: Annotated[int | None, Meta(description="Null where there is no swap and no pass")]
    board: Board
    options: Annotated[Mapping[str, tuple[str, ...]], Meta(description="The first choice is the default")]
    dictionary: Annotated[str, Meta(description="The default")]
    dictionaries: list[str]


class DictionaryView(Struct, frozen=True):
    name: str
    title: str
    language: str
    hash: str
    words: int
    alphabet: tuple[str, ...]
    tiles: TileSet


class Catalogue(Struct, frozen=True):
    rulesets: list[RulesetView]
    dictionaries: list[DictionaryView]


@ROUTES.get("/rulesets")
async def rulesets(site: Site) -> Catalogue:
    """Every ruleset with its board and options, and every dictionary with its tiles.

    The latest version of each ruleset comes first. Earlier ones follow, for the games made under them.
    """
    latest = RULESETS.values()
    earlier = [rules for (name, _), rules in VERSIONS.items() if rules is not RULESETS[name]]
    found = [await site.lexicon.dictionary(name) for name in await site.lexicon.names()]
    return Catalogue(
        [_ruleset_view(rules, found) for rules in (*latest, *earlier)],
        [
            DictionaryView(
                each.name, each.title, each.language, each.hash, len(each.words), each.alphabet, each.tiles
            )
            for each in found
        ],
    )


@ROUTES.get("/dictionaries/{name}/words/{word}")
async def look_up(site: Site, name: str, word: str) -> Lookup:
    """Whether a word, in any typed spelling, is in a dictionary, and what it means."""
    try:
        dictionary = await site.lexicon.dictionary(name)
    except UnknownDictionary:
        raise NotFound(what="dictionary") from None
    # The first look-up unpacks the glosses.
    return await asyncio.to_thread(dictionary.look_up, word)


@ROUTES.get("/word-lists/{sha256}", rate=DOWNLOADS, seconds=None, media_type="text/plain")
async def word_list(site: Site, request: web.Request, sha256: str) -> web.StreamResponse:
    """The words of a list that a game has pinned: exactly the bytes that have this hash."""
    try:
        chunks = (await site.lexicon.words(sha256)).chunks()
    except UnknownWordList:
        raise NotFound(what="word list") from None
    response = web.StreamResponse(
        headers={"Content-Type": "text/plain; charset=utf-8", "Cache-Control": "max-age=31536000, immutable"}
    )
    await response.prepare(request)
    with suppress(ConnectionError):
        while chunk := await asyncio.to_thread(next, chunks, b""):
            await response.write(chunk)
    return response


def _ruleset_view(rules: Ruleset, dictionaries: list[Dictionary]) -> RulesetView:
    profile = rules.profile
    return RulesetView(
        name=profile.name,
        title=profile.title,
        rules=profile.version,
        least_seats=2,
        most_seats=profile.most_seats,
        rack=profile.rack,
        swap_minimum=profile.swap_minimum,
        board=profile.board,
        options=profile.options,
        dictionary=profile.dictionary,
        dictionaries=[each.name for each in dictionaries if rules.objection_to(each.tiles) is None],
    )
