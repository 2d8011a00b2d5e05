"""Finds the roots that only FreeDict has: the stems of its headwords that cannot be taken apart."""

from collections.abc import Iterable, Mapping, Set
from functools import cache

from msgspec.structs import replace

from dictionaries.build.esperanto import headwords
from dictionaries.build.esperanto.readings import PARTICIPLES, Reader
from dictionaries.build.esperanto.stems import RARE, Kind, Stem

_LINKS = ("", "o", "a", "e", "i", "n", "en")
SHORTEST = 3


def further_roots(glosses: Mapping[str, str], morphemes: Set[str]) -> dict[str, str]:
    """Return each with its headword. A gloss with a capital is mostly that of a name or of a people."""
    stems: dict[str, str] = {}
    for headword, gloss in glosses.items():
        text, ending = headwords.split(headword) or ("", "")
        if len(text) >= SHORTEST and ending in ("o", "a", "i") and gloss[0].islower():
            stems.setdefault(text, headword)
    # A stem of three letters turns up inside other roots by chance.
    parts = morphemes | set(PARTICIPLES) | {text for text in stems if len(text) > SHORTEST}

    @cache
    def is_compound(text: str) -> bool:
        return any(
            text[:cut] in parts and (rest in parts or is_compound(rest))
            for cut in range(2, len(text) - 1)
            for rest in {text[cut:].removeprefix(link) for link in _LINKS}
        )

    return {text: base for text, base in stems.items() if text not in morphemes and not is_compound(text)}


def reader_of(roots: list[Stem], others: Iterable[Stem], glosses: Mapping[str, str]) -> Reader:
    """Return a reader that knows the roots, and takes for a root any other stem that they explain badly."""
    reader, further = Reader(roots, glosses), []
    texts = {root.text for root in roots}
    verbs = {root.text for root in roots if root.kind in Kind.VERB}
    for stem in others:
        if stem.text in texts:
            if stem.kind in Kind.VERB and stem.text not in verbs:
                further.append(stem)  # Literumilo has fumo, and FreeDict fumi too.
        elif not (reading := reader.read(stem.text)) or reading.strain > 0:
            further.append(replace(stem, rarity=RARE))
    return Reader([*roots, *further], glosses)
