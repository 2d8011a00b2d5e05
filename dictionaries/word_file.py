"""Reads a word list as people save it, and accounts for every line that gives no word."""

import re
from enum import Enum

import msgspec

from dictionaries.alphabet import Alphabet, UnknownLetter, spell
from dictionaries.capitals import Capitals, CapitalsTally, is_acronym
from dictionaries.folding import folded, folds_in
from dictionaries.graph import LONGEST_WORD
from dictionaries.hunspell import refuse_hunspell
from dictionaries.rows import Row, excerpt
from dictionaries.word_layout import BadWordFile, Entry, entries

__all__ = ["LARGEST_FILE", "BadWordFile", "Fold", "LeftOut", "NoWords", "Reason", "WordFile", "read_words"]

LARGEST_FILE = 64_000_000
MOST_ROWS = 8_000_000  # The shipped Esperanto list has over 4 million, and an operator may extend it.
SAMPLE = 65_536


class Reason(Enum):
    """Why a line gives no word. The value heads its part of a report."""

    TITLE = "a title, header or total"
    PHRASE = "more than one word"
    SIGN = "a hyphen, apostrophe, digit or other sign"
    LETTER = "a letter that has no tile"
    SHORT = "fewer than two letters"
    LONG = f"more than {LONGEST_WORD} letters"
    NAME = "a name"
    ACRONYM = "an acronym"


class LeftOut(msgspec.Struct, frozen=True):
    """`letter` is the first that the alphabet lacks, if that is the reason. `typed` is the word itself."""

    row: Row
    reason: Reason
    letter: str | None = None
    typed: str = ""


class Fold(msgspec.Struct):
    """A letter that has no tile was read as `plain` in so many lines, of which `first` is the first."""

    letter: str
    plain: str
    first: Row
    lines: int = 0


class WordFile(msgspec.Struct, frozen=True):
    """`words` are in lower case and NFC. `repeats` counts the lines that gave a word again.

    `capitals` are the names and acronyms among `words`.
    """

    words: frozenset[str]
    left_out: tuple[LeftOut, ...]
    repeats: int
    folds: tuple[Fold, ...] = ()
    capitals: Capitals = Capitals()


class NoWords(BadWordFile):
    """Every line was left out."""

    def __init__(self, left_out: list[LeftOut]) -> None:
        super().__init__(_why_empty(left_out))
        self.left_out = left_out


def read_words(
    text: str, alphabet: Alphabet, *, fold: bool = False, names: bool = True, acronyms: bool = True
) -> WordFile:
    """Read decoded text. Raise BadWordFile if its layout is unclear, or it has no word in the alphabet.

    With `fold`, a letter that has no tile is read as plainer ones. Without `names` or `acronyms`, the
    words that are listed only as such are left out.
    """
    if text.count("\n") > MOST_ROWS:
        raise BadWordFile(f"it has more lines than the limit of {MOST_ROWS:,}")
    refuse_hunspell(text)
    _refuse_other_script(text[:SAMPLE], alphabet)
    read = _read(text, alphabet, fold, {})
    found = read.capitals
    unwanted = {}
    if not names and not found.are_usual:
        unwanted[Reason.NAME] = found.names.words
    if not acronyms and (found.acronyms.words or not found.are_usual):
        unwanted[Reason.ACRONYM] = found.acronyms.words
    if not unwanted:
        return read
    # Whether a word is listed in small letters too is known only at the end, so the list is read again.
    del read
    return _read(text, alphabet, fold, unwanted)


def _refuse_other_script(sample: str, alphabet: Alphabet) -> None:
    """No language in Latin letters has four of these in a row in most of its words."""
    runs = re.findall("[À-ÿ]{4,}", sample)
    if 2 * len(runs) > sample.count("\n") and not set("".join(runs).upper()) <= set(alphabet):
        raise BadWordFile(
            f"it has words such as {excerpt(runs[0])}, as if Greek or Cyrillic was saved in a code page. "
            "Convert it to UTF-8"
        )


def _read(text: str, alphabet: Alphabet, fold: bool, unwanted: dict[Reason, frozenset[str]]) -> WordFile:
    tally = CapitalsTally()
    left_out: list[LeftOut] = []
    folds: dict[str, Fold] = {}
    for entry in entries(text):
        verdict = _judge(entry, entry.typed, alphabet)
        changes = folds_in(entry.typed, alphabet) if fold and isinstance(verdict, LeftOut) else None
        if changes:
            verdict = _judge(entry, folded(entry.typed, changes), alphabet)
        if unwanted and (reason := _unwanted_as(entry, verdict, unwanted)):
            verdict = LeftOut(entry.row, reason)
        if isinstance(verdict, LeftOut):
            left_out.append(verdict)
            continue
        tally.add(verdict, entry.typed)
        if changes:
            for letter, plain in {_small(sign): plain for sign, plain in changes.items()}.items():
                folds.setdefault(letter, Fold(letter, plain.lower(), entry.row)).lines += 1
    if not tally:
        raise NoWords(left_out)
    capitals, words = tally.capitals(), tally.words()
    return WordFile(words, tuple(left_out), len(tally) - len(words), tuple(folds.values()), capitals)


def _judge(entry: Entry, typed: str, alphabet: Alphabet) -> str | LeftOut:
    if entry.is_title:
        return LeftOut(entry.row, Reason.TITLE)
    if " " in typed:
        return LeftOut(entry.row, Reason.PHRASE)
    try:
        word = spell(typed, alphabet).lower()
    except UnknownLetter as unknown:
        if typed.replace("^", "").isalpha() and unknown.letter.isalpha():
            return LeftOut(entry.row, Reason.LETTER, unknown.letter, entry.typed)
        return LeftOut(entry.row, Reason.SIGN, typed=entry.typed)
    if len(word) < 2:
        return LeftOut(entry.row, Reason.SHORT)
    return word if len(word) <= LONGEST_WORD else LeftOut(entry.row, Reason.LONG)


def _unwanted_as(
    entry: Entry, verdict: str | LeftOut, unwanted: dict[Reason, frozenset[str]]
) -> Reason | None:
    if isinstance(verdict, str):
        return next((reason for reason, words in unwanted.items() if verdict in words), None)
    # A foreign letter in an unwanted name is no sign of a forgotten tile.
    if verdict.reason is Reason.LETTER and entry.typed != entry.typed.lower():
        reason = Reason.ACRONYM if is_acronym(entry.typed) else Reason.NAME
        return reason if reason in unwanted else None
    return None


def _small(sign: str) -> str:
    return sign.lower() if len(sign.lower()) == 1 else sign


def _why_empty(left_out: list[LeftOut]) -> str:
    if not left_out:
        return "it has no words"
    last = left_out[-1]
    return f"it has no word that the tiles can spell: line {last.row.line} has {last.reason.value}"
