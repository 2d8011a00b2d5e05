"""Picks the real words out of a list from the web, which also has slips, names and other languages."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from math import inf
from typing import NamedTuple

from dictionaries.build.esperanto import grammar
from dictionaries.build.esperanto.letters import ALPHABET
from dictionaries.build.esperanto.readings import Reader, Reading
from dictionaries.build.esperanto.sense import is_regular, makes_sense
from dictionaries.build.esperanto.stems import RARE, Kind, Stem, plain_endings, split_word

_WORD = re.compile(f"[{''.join(ALPHABET).lower()}]+")

# What a typist without accents or a scanner puts, and what was meant.
_MISTYPED = (*zip("cghjjsu", "ĉĝĥĵĝŝŭ", strict=True), ("ts", "c"))
_MISSCANNED = (*zip("lliecceonum", "itlceoĉeunn", strict=True), ("m", "rn"), ("rn", "m"))

# How often a stem must occur to be believed, by its length and by the strain of its reading.
_BY_LENGTH = {2: inf, 3: inf, 4: 3}
_BY_STRAIN = {0: 1, 1: 2, 2: 2, 3: 3, 4: 3}


class Use(NamedTuple):
    """A stem that text has as one part of speech. If it is not `sure`, it may be a slip that parses."""

    stem: Stem
    reading: Reading
    sure: bool

    @property
    def ending(self) -> str:
        return plain_endings(self.stem.kind)[0]

    @property
    def headword(self) -> str:
        return self.stem.text + self.ending


def uses(found: Iterable[str], reader: Reader, known: Set[str], names: Set[str]) -> Iterator[Use]:
    """Yield what the words `found` show. `known` are the words that the dictionaries give.

    The list repeats its more frequent words in capitals, so such a word counts twice.
    """
    spellings = set(found)
    weights: dict[tuple[str, str], int] = defaultdict(int)
    for word in spellings:
        if _WORD.fullmatch(word) and (parts := split_word(word)):
            weights[parts] += 1 + (word.upper() in spellings)
    frequent = known | {text + ending for (text, ending), weight in weights.items() if weight > 2}
    for (text, ending), weight in sorted(weights.items()):
        reading = reader.read(text, ending)
        if not reading or text + ending in names:
            continue
        kind = reading.as_kind(ending)
        if text + ending not in known:
            if not makes_sense(reading, kind) or weight < _weight_needed(reading, kind):
                continue
            if weight == 1 and any(meant + ending in frequent for meant in _as_meant(text, _MISSCANNED)):
                continue
            if any(
                meant + ending in known or (meant, ending) in weights for meant in _as_meant(text, _MISTYPED)
            ):
                continue
        yield Use(Stem(text, kind, RARE, reading.base), reading, weight >= _weight_to_be_sure(reading, kind))


def _weight_needed(reading: Reading, kind: Kind) -> float:
    """A scrap of a longer word, another language or a scanned oj may look like an Esperanto word."""
    needed = [_BY_LENGTH.get(reading.length, 1), _BY_STRAIN.get(max(reading.strain, 0), inf)]
    if kind in Kind.VERB and reading.kind not in Kind.VERB:
        needed.append(2 if reading.kind is Kind.ADJECTIVE else 3)
    if (
        kind is Kind.DIRECTION
        and reading.kind is not Kind.PLACE
        and reading.parts[0].text not in grammar.OF_PLACE
    ):
        needed.append(3)
    return max(needed)


def _weight_to_be_sure(reading: Reading, kind: Kind) -> int:
    if reading.strain > 0 or not is_regular(reading, kind):
        return 4
    return 1 if reading.strain < -1 and (kind is Kind.ADVERB or kind & reading.kind) else 2


def _as_meant(text: str, slips: Iterable[tuple[str, str]]) -> Iterator[str]:
    for put, meant in slips:
        for found in re.finditer(put, text):
            yield text[: found.start()] + meant + text[found.end() :]
