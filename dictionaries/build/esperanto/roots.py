"""Finds the roots that only FreeDict has: the stems of its headwords that cannot be taken apart."""

from collections.abc import Mapping, Set
from functools import cache

from dictionaries.build.esperanto import headwords

_PARTICIPLES = {"ant", "int", "ont", "at", "it", "ot"}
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
    parts = morphemes | _PARTICIPLES | {text for text in stems if len(text) > SHORTEST}

    @cache
    def is_compound(text: str) -> bool:
        return any(
            text[:cut] in parts and (rest in parts or is_compound(rest))
            for cut in range(2, len(text) - 1)
            for rest in {text[cut:].removeprefix(link) for link in _LINKS}
        )

    return {text: base for text, base in stems.items() if text not in morphemes and not is_compound(text)}
