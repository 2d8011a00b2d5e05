"""Finds dictionaries by name and word lists by hash, whether they were shipped or stored."""

import msgspec

from dictionaries.dictionary import Dictionary
from dictionaries.graph import WordGraph
from dictionaries.shipped import shipped, shipped_names, shipped_words
from dictionaries.tiles import TileSet
from events.store.database import Database
from games.refusals import AgainstRules


class UnknownDictionary(AgainstRules):
    message = "There is no dictionary called {name}. Choose from: {choices}."


class UnknownWordList(LookupError):
    pass


class Lexicon:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._graphs: dict[str, WordGraph] = {}
        self._kept: set[str] = set()

    async def names(self) -> list[str]:
        stored = await self._db.fetch("SELECT name FROM dictionaries ORDER BY name")
        return list(dict.fromkeys([*shipped_names(), *(row["name"] for row in stored)]))

    async def dictionary(self, name: str) -> Dictionary:
        """An operator's dictionary is read each time, so that `words add` takes effect at once."""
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


async def _store_words(db: Database, words: WordGraph) -> None:
    if not await db.fetchval("SELECT true FROM word_lists WHERE hash = $1", words.hash):
        await db.execute(
            "INSERT INTO word_lists (hash, graph) VALUES ($1, $2) ON CONFLICT DO NOTHING",
            words.hash,
            words.to_bytes(),
        )
