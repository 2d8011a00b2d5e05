"""Gives a worker the dictionary of a game. Each word list crosses the pipe once at most."""

from functools import cache

from msgspec import Struct

from dictionaries.alphabet import Alphabet
from dictionaries.dictionary import Dictionary
from dictionaries.graph import WordGraph
from dictionaries.notes import VouchedNotes
from dictionaries.shipped import shipped, shipped_hashes, shipped_names, shipped_words
from dictionaries.tiles import TileSet
from events.game import GameCreated, WordListPin
from service.worker_pool.tasks import Preparation

_received: dict[str, WordGraph] = {}  # in a worker, by hash


class Language(Struct, frozen=True):
    """The public terms of a game from which a worker puts its dictionary together."""

    pin: WordListPin
    alphabet: Alphabet
    tiles: TileSet


class LoadWords(Struct, frozen=True):
    hash: str
    graph: bytes | None  # None for a shipped list, which the worker reads for itself

    def run(self) -> None:
        if self.graph is not None:
            _received[self.hash] = WordGraph.from_bytes(self.graph)


class _Added(Struct, frozen=True):
    """The words that no shipped list of a dictionary has. In an amended list, an operator has added them."""

    name: str

    def __contains__(self, word: object) -> bool:
        return not any(str(word) in (shipped_words(each) or ()) for each in shipped_hashes(self.name))


def language_of(terms: GameCreated) -> Language:
    return Language(terms.dictionary, terms.alphabet, terms.tiles)


def words_needed(words: WordGraph) -> Preparation:
    """What a task needs if it calls `dictionary_of`."""
    return Preparation(
        words.hash, lambda: LoadWords(words.hash, None if shipped_words(words.hash) else words.to_bytes())
    )


@cache
def dictionary_of(language: Language) -> Dictionary:
    """The words and tiles are those that the game pinned. Which words count as common is taken from today."""
    name, list_hash = language.pin.name, language.pin.hash
    words = shipped_words(list_hash) or _received[list_hash]
    notes = shipped(name).notes if name in shipped_names() else None
    if notes and list_hash not in shipped_hashes(name):
        notes = VouchedNotes(notes, _Added(name))
    return Dictionary(name, language.alphabet, language.tiles, words, notes=notes)
