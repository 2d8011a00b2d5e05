"""Shows what can be played: rulesets, dictionaries and their words."""

import asyncio
from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from dictionaries.dictionary import Dictionary, Lookup
from dictionaries.graph import WordGraph
from dictionaries.tiles import TileSet
from games.grid import Board
from games.refusals import AgainstRules
from games.ruleset import Ruleset
from games.rulesets import RULESETS, VERSIONS
from games.state import Game
from service.amendments import Amendments, last_amendment, page_of_changes
from service.feature import Feature
from service.lexicon import UnknownDictionary, UnknownWordList
from service.paging import Paging
from service.refusals import NotFound
from service.site import Site
from service.word_files import WordFiles

ADDED_SINCE = "The dictionary has it now, but this game keeps the list that it was created with."


class OtherDictionary(AgainstRules):
    message = "That game is played with the dictionary {name}."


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
    amendments: Annotated[int, Meta(description="How often the operator has amended it")] = 0


class Catalogue(Struct, frozen=True):
    rulesets: list[RulesetView]
    dictionaries: list[DictionaryView]


class RulesAndWords(Feature):
    def __init__(self, site: Site) -> None:
        self._pool = site.pool
        self._games = site.games
        self._lexicon = site.lexicon
        self.files = WordFiles()

    async def stop(self) -> None:
        await self.files.close()

    async def catalogue(self) -> Catalogue:
        latest = RULESETS.values()
        earlier = [rules for (name, _), rules in VERSIONS.items() if rules is not RULESETS[name]]
        found = [await self._lexicon.dictionary(name) for name in await self._lexicon.names()]
        return Catalogue(
            [_ruleset_view(rules, found) for rules in (*latest, *earlier)],
            [
                DictionaryView(
                    each.name,
                    each.title,
                    each.language,
                    each.hash,
                    len(each.words),
                    each.alphabet,
                    each.tiles,
                    await last_amendment(self._pool, each.name),
                )
                for each in found
            ],
        )

    async def look_up(self, name: str, word: str, game: str | None = None) -> Lookup:
        dictionary = await self._dictionary(name)
        # The first look-up unpacks the glosses.
        if game is None:
            return await asyncio.to_thread(dictionary.look_up, word)
        state = (await self._games.current(game)).state
        if state.terms.dictionary.name != name:
            raise OtherDictionary(name=state.terms.dictionary.name)
        pinned = await self._lexicon.words(state.terms.dictionary.hash)
        return await asyncio.to_thread(_look_up_in_game, word, state, pinned, dictionary)

    async def amendments(self, name: str, paging: Paging) -> Amendments:
        await self._dictionary(name)
        return await page_of_changes(self._pool, name, paging.after, paging.limit)

    async def word_list(self, list_hash: str) -> WordGraph:
        try:
            return await self._lexicon.words(list_hash)
        except UnknownWordList:
            raise NotFound(what="word list") from None

    async def _dictionary(self, name: str) -> Dictionary:
        try:
            return await self._lexicon.dictionary(name)
        except UnknownDictionary:
            raise NotFound(what="dictionary") from None


def _look_up_in_game(typed: str, game: Game, pinned: WordGraph, today: Dictionary) -> Lookup:
    own = Dictionary(today.name, game.terms.alphabet, game.terms.tiles, pinned, notes=today.notes)
    found = own.allowing(game.allowed_words).look_up(typed)
    if found.valid:
        return replace(found, allowed=found.word not in pinned)
    return replace(found, reason=ADDED_SINCE) if today.look_up(typed).valid else found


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
