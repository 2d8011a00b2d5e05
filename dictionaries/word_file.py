"""Reads a word list as people save it, and accounts for every line that gives no word."""

from enum import Enum

import msgspec

from dictionaries.alphabet import Alphabet, UnknownLetter, spell
from dictionaries.graph import LONGEST_WORD
from dictionaries.rows import Row
from dictionaries.word_layout import BadWordFile, Entry, entries

__all__ = ["LARGEST_FILE", "BadWordFile", "LeftOut", "Reason", "WordFile", "read_words"]

LARGEST_FILE = 64_000_000
MOST_ROWS = 8_000_000  # The shipped Esperanto list has over 4 million, and an operator may extend it.


class Reason(Enum):
    """Why a line gives no word. The value heads its part of a report."""

    TITLE = "a title, header or total"
    PHRASE = "more than one word"
    SIGN = "a hyphen, apostrophe, digit or other sign"
    LETTER = "a letter that has no tile"
    SHORT = "fewer than two letters"
    LONG = f"more than {LONGEST_WORD} letters"


class LeftOut(msgspec.Struct, frozen=True):
    """`letter` is the first that the alphabet lacks, if that is the reason."""

    row: Row
    reason: Reason
    letter: str | None = None


class WordFile(msgspec.Struct, frozen=True):
    """`words` are in lower case and NFC. `repeats` counts the lines that gave a word again."""

    words: frozenset[str]
    left_out: tuple[LeftOut, ...]
    repeats: int


def read_words(text: str, alphabet: Alphabet) -> WordFile:
    """Read decoded text. Raise BadWordFile if its layout is unclear, or it has no word in the alphabet."""
    if text.count("\n") > MOST_ROWS:
        raise BadWordFile(f"it has more lines than the limit of {MOST_ROWS:,}")
    words: list[str] = []
    left_out: list[LeftOut] = []
    for entry in entries(text):
        match _judge(entry, alphabet):
            case str(word):
                words.append(word)
            case fault:
                left_out.append(fault)
    if not words:
        raise BadWordFile(_why_empty(left_out))
    distinct = frozenset(words)
    return WordFile(distinct, tuple(left_out), len(words) - len(distinct))


def _judge(entry: Entry, alphabet: Alphabet) -> str | LeftOut:
    if entry.is_title:
        return LeftOut(entry.row, Reason.TITLE)
    if " " in entry.typed:
        return LeftOut(entry.row, Reason.PHRASE)
    try:
        word = spell(entry.typed, alphabet).lower()
    except UnknownLetter as unknown:
        if entry.typed.replace("^", "").isalpha() and unknown.letter.isalpha():
            return LeftOut(entry.row, Reason.LETTER, unknown.letter)
        return LeftOut(entry.row, Reason.SIGN)
    if len(word) < 2:
        return LeftOut(entry.row, Reason.SHORT)
    return word if len(word) <= LONGEST_WORD else LeftOut(entry.row, Reason.LONG)


def _why_empty(left_out: list[LeftOut]) -> str:
    if not left_out:
        return "it has no words"
    last = left_out[-1]
    return f"it has no word that the tiles can spell: line {last.row.line} has {last.reason.value}"
