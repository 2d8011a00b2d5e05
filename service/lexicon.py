"""Finds dictionaries by name and word lists by hash, whether they were shipped, stored or amended."""

import asyncio
from collections.abc import Sequence

import msgspec

from dictionaries.amendments import AmendedNotes, Change, amended_words, latest_changes
from dictionaries.dictionary import Dictionary
from dictionaries.graph import WordGraph
from dictionaries.notes import Notes
from dictionaries.shipped import shipped, shipped_names, shipped_words
from dictionaries.tiles import TileSet
from events.instant import Instant
from events.store.database import Database
from games.refusals import AgainstRules
from service import amendments
from service.fair_queues import FairQueues


class UnknownDictionary(AgainstRules):
    message = "There is no dictionary called {name}. Choose from: {choices}."


class UnknownWordList(LookupError):
    pass


class Lexicon:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._graphs: dict[str, WordGraph] = {}
        self._kept: set[str] = set()
        self._amended: dict[str, tuple[tuple[int, str], WordGraph, Notes]] = {}  # by amendment and base
        self._amending = FairQueues()

    async def names(self) -> list[str]:
        stored = await self._db.fetch("SELECT name FROM dictionaries ORDER BY name")
        return list(dict.fromkeys([*shipped_names(), *(row["name"] for row in stored)]))

    async def dictionary(self, name: str) -> Dictionary:
        """The database is asked each time, so that `words add` and `words amend` take effect at once."""
        base = await self.unamended(name)
        if not (amendment := await amendments.last_amendment(self._db, name)):
            return base
        async with self._amending.turn_of(name):
            if name not in self._amended or self._amended[name][0] != (amendment, base.hash):
                self._amended[name] = (amendment, base.hash), *await self._apply(base, amendment)
        return base.with_words(*self._amended[name][1:])

    async def unamended(self, name: str) -> Dictionary:
        if name in shipped_names():
            return shipped(name)
        row = await self._db.fetchrow("SELECT hash, alphabet, tiles FROM dictionaries WHERE name = $1", name)
        if row is None:
            raise UnknownDictionary(name=name, choices=", ".join(await self.names()))
        tiles = msgspec.json.decode(row["tiles"], type=TileSet)
        return Dictionary(name, tuple(row["alphabet"]), tiles, await self.words(row["hash"]))

    async def words(self, list_hash: str) -> WordGraph:
        if list_hash not in self._graphs:
            graph = shipped_words(list_hash)
            self._graphs[list_hash] = await self._stored(list_hash) if graph is None else graph
        return self._graphs[list_hash]

    async def keep(self, words: WordGraph) -> None:
        """Store a list before a game pins it, so that a server of any release can go on with that game."""
        if words.hash not in self._kept:
            await _store_words(self._db, words)
            self._kept.add(words.hash)

    async def _apply(self, base: Dictionary, amendment: int) -> tuple[WordGraph, Notes]:
        """The list is made here if an upgrade or `words add` has changed its base."""
        latest = latest_changes(await amendments.changes_up_to(self._db, base.name, amendment))
        made = await amendments.list_made(self._db, base.name, amendment, base.hash)
        if made is None:
            words = await asyncio.to_thread(amended_words, base, latest)
            made = await asyncio.to_thread(lambda: words.hash)
            await _store_amended(self._db, base, amendment, words)
        return await self.words(made), AmendedNotes(base.notes, latest)

    async def _stored(self, list_hash: str) -> WordGraph:
        graph = await self._db.fetchval("SELECT graph FROM word_lists WHERE hash = $1", list_hash)
        if graph is None:
            raise UnknownWordList(list_hash)
        return WordGraph.from_bytes(graph)


async def store_dictionary(db: Database, dictionary: Dictionary) -> None:
    """Add an operator's dictionary, or replace it for new games. Games already created keep theirs."""
    await _store_words(db, dictionary.words)
    await db.execute(
        """INSERT INTO dictionaries (name, hash, alphabet, tiles) VALUES ($1, $2, $3, $4)
           ON CONFLICT (name) DO UPDATE
           SET hash = excluded.hash, alphabet = excluded.alphabet, tiles = excluded.tiles""",
        dictionary.name,
        dictionary.hash,
        dictionary.alphabet,
        msgspec.json.encode(dictionary.tiles),
    )


async def store_amendment(
    db: Database, base: Dictionary, changes: Sequence[Change], at: Instant
) -> tuple[int, WordGraph]:
    """Its number, and the list that new games will pin. The caller holds `Lock.AMENDING`."""
    amendment = await amendments.last_amendment(db, base.name) + 1
    await amendments.store_changes(db, base.name, amendment, at, changes)
    words = amended_words(base, latest_changes(await amendments.changes_up_to(db, base.name, amendment)))
    await _store_amended(db, base, amendment, words)
    return amendment, words


async def _store_amended(db: Database, base: Dictionary, amendment: int, words: WordGraph) -> None:
    await _store_words(db, words)
    await amendments.note_list(db, base.name, amendment, base.hash, words.hash)


async def _store_words(db: Database, words: WordGraph) -> None:
    if not await db.fetchval("SELECT true FROM word_lists WHERE hash = $1", words.hash):
        await db.execute(
            "INSERT INTO word_lists (hash, graph) VALUES ($1, $2) ON CONFLICT DO NOTHING",
            words.hash,
            words.to_bytes(),
        )
