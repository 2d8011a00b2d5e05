"""Finds the words that bots never play: those built on a slur or an obscenity."""

import re
from collections.abc import Iterable, Iterator, Set
from itertools import accumulate, pairwise

from dictionaries.build.esperanto.readings import Reader
from dictionaries.build.esperanto.stems import Kind, Stem, split_word

_DOUBT = 2
"""A bot loses little by leaving a word alone, so a reading counts even if it costs this much more."""


def offensive_words(words: Iterable[str], stems: Set[str], roots: Iterable[Stem]) -> Iterator[str]:
    """Yield the words that have one of the stems as a part: fikulo and negrino, but not fiksi or negrava."""
    kinds = (Kind.PERSON, Kind.TRANSITIVE)
    reader = Reader([*roots, *(Stem(text, kind, 0, None) for text in sorted(stems) for kind in kinds)], {})
    suspect = re.compile("|".join(sorted(stems)))
    for word in filter(suspect.search, words):
        text, _ = split_word(word) or (word, "")
        places = (
            (stem, found.start()) for stem in stems if stem in text for found in re.finditer(stem, text)
        )
        if word in stems or any(_is_part(text, stem, at, reader) for stem, at in places):
            yield word


def _is_part(text: str, stem: str, at: int, reader: Reader) -> bool:
    best = reader.read(text)
    if not best:
        return at == 0
    cuts = accumulate((len(part.text) for part in best.parts), initial=0)
    if any(
        start <= at and at + len(stem) <= end and end - start > len(stem) for start, end in pairwise(cuts)
    ):
        return False
    rival = reader.read_with(text, stem, at)
    return rival is not None and rival.cost <= best.cost + _DOUBT
