"""Tells names from words. A name is no word, but its adjective is: Ĝenevo gives ĝeneva."""

from collections.abc import Iterator, Mapping, Set

from dictionaries.build.esperanto import freedict
from dictionaries.build.esperanto.literumilo import Morpheme
from dictionaries.build.esperanto.stems import RARE, Kind, Stem

_SHORTEST = 4
"""A shorter name's adjective would mostly be played by chance."""


def names_in(entries: dict[str, str], morphemes: list[Morpheme]) -> set[str]:
    """Return, in lower case, the names that are not also common nouns, as marto and kanalo are."""
    names = {headword.lower() for headword in entries if freedict.is_name(headword, entries)}
    names |= {each.text + "o" for each in morphemes if each.is_name}
    names -= {headword for headword in entries if not freedict.is_name(headword, entries)}
    return names - {each.text + "o" for each in morphemes if each.kinds and not each.is_name}


def name_stems(names: Set[str], glosses: Mapping[str, str]) -> Iterator[Stem]:
    """`glosses` has some of the names, in lower case."""
    for name in sorted(names):
        if name.endswith("o") and len(name) > _SHORTEST:
            yield Stem(name[:-1], Kind.PLACE, RARE, name if name in glosses else None)
