"""Joins an alphabet, a word list and a tile set, and answers questions about a word."""

from collections.abc import Collection

import msgspec

from dictionaries.alphabet import Alphabet, UnknownLetter, other_readings, spell
from dictionaries.graph import WordGraph
from dictionaries.graph_edits import edited
from dictionaries.notes import Notes, VouchedNotes
from dictionaries.tiles import TileSet


class Lookup(msgspec.Struct, frozen=True, omit_defaults=True):
    """The answer about a typed word. `word` is the reading that was judged, in lower case."""

    word: str
    valid: bool
    gloss: str | None
    reason: str | None = None
    suggestion: str | None = None
    allowed: bool = False  # in the game that was named, whose list lacks it


class Dictionary:
    """Methods that take a `word` want it in lower case and NFC; `look_up` takes anything."""

    def __init__(
        self,
        name: str,
        alphabet: Alphabet,
        tiles: TileSet,
        words: WordGraph,
        *,
        title: str | None = None,
        language: str = "und",
        notes: Notes | None = None,
    ) -> None:
        self.name = name
        self.title = title or name
        self.language = language
        self.alphabet = alphabet
        self.tiles = tiles
        self.words = words
        self.notes = notes or Notes()

    @property
    def hash(self) -> str:
        return self.words.hash

    def with_words(self, words: WordGraph, notes: Notes | None = None) -> "Dictionary":
        """Return this dictionary with another list, and perhaps other notes."""
        parts = self.name, self.alphabet, self.tiles, words
        return Dictionary(*parts, title=self.title, language=self.language, notes=notes or self.notes)

    def allowing(self, allowed: Collection[str]) -> "Dictionary":
        """Return this dictionary with the words that a game has allowed, given in either case."""
        words = frozenset(word.lower() for word in allowed)
        return self.with_words(edited(self.words, words), VouchedNotes(self.notes, words)) if words else self

    def gloss(self, word: str) -> str | None:
        """Give a word's meaning. An inflected or derived form gets that of its base."""
        return self.notes.gloss(word) if word in self.words else None

    def barred(self, word: str) -> str | None:
        """Say why a word is left out, where that is known."""
        return self.notes.barred(word)

    def is_common(self, word: str) -> bool:
        """Tell whether a gentle bot may play this word. With no list of everyday words, all are."""
        return self.notes.is_common(word)

    def is_attested(self, word: str) -> bool:
        """Tell whether people use this word, as against a rule having made it. With no such list, all are."""
        return self.notes.is_attested(word)

    def is_offensive(self, word: str) -> bool:
        """Tell whether this is a slur, which players may play but bots and hints never offer."""
        return self.notes.is_offensive(word)

    def look_up(self, typed: str) -> Lookup:
        """Judge a word in any typed spelling: as it stands, and failing that in the h-system.

        If both are words, `suggestion` is the h-system's.
        """
        try:
            letters = spell(typed, self.alphabet)
        except UnknownLetter as unknown:
            echo = typed.strip().lower().encode(errors="replace").decode()  # JSON takes no lone surrogate.
            reason = "Hyphenated words cannot be played." if unknown.letter == "-" else str(unknown)
            return Lookup(echo, False, None, reason=reason)
        readings = [reading.lower() for reading in (letters, *other_readings(letters, self.alphabet))]
        match [reading for reading in readings if reading in self.words]:
            case [word, *others]:
                return Lookup(word, True, self.gloss(word), suggestion=next(iter(others), None))
            case _:
                return Lookup(readings[0], False, None, reason=self.barred(readings[0]))
