"""Works out what kind of stem a dictionary headword has, from its ending and the roots within it."""

import re
from collections.abc import Mapping, Set

from dictionaries.build.esperanto.stems import Kind

_ENDING = re.compile("(?=...)(.*?[aeiou].*?)(oj|aj|en|[oaei])")
_PREPOSITION = re.compile("al|antaŭ|ĉirkaŭ|de|el|en|inter|kontraŭ|post|preter|pri|sub|super|sur|tra")
_PERSON = re.compile(".{3}(ist|ul|an|ant|int|estr)$")


def split(headword: str) -> tuple[str, str] | None:
    """Return stem and ending, or None for a word that has no ending of a headword."""
    found = _ENDING.fullmatch(headword)
    return (found[1], found[2]) if found else None


def kind_of(stem: str, ending: str, roots: Mapping[str, set[Kind]], glosses: Mapping[str, str]) -> Kind:
    """`roots` gives the kinds of each known root."""
    match ending:
        case "o":
            return _noun_kind(stem, roots)
        case "oj":
            return Kind.PLURAL if stem.startswith("ge") else _noun_kind(stem, roots)
        case "i":
            return Kind.TRANSITIVE if _is_transitive(stem, roots, glosses) else Kind.INTRANSITIVE
        case "e":
            return Kind.ADVERB
        case "en":
            return Kind.DIRECTION
        case _:
            return Kind.ADJECTIVE


def names_a_member(stem: str, names: Set[str]) -> bool:
    """Tell whether an adjective implies a person whom the dictionary may omit: kristana, so kristano."""
    return len(stem) > 5 and stem.endswith(("an", "ist")) and stem + "o" not in names


def _noun_kind(stem: str, roots: Mapping[str, set[Kind]]) -> Kind:
    """A compound is what its last part is: a ĉashundo is an animal."""
    if stem not in roots:
        if stem.endswith("ej"):
            return Kind.PLACE
        if (person := _PERSON.search(stem)) and _last_root(stem.removesuffix(person[1]), roots):
            return Kind.PERSON
    kinds = roots.get(_last_root(stem, roots), set())
    return next((kind for kind in (Kind.PERSON, Kind.ANIMAL, Kind.PLACE) if kind in kinds), Kind.THING)


def _is_transitive(stem: str, roots: Mapping[str, set[Kind]], glosses: Mapping[str, str]) -> bool:
    if stem not in roots and stem.endswith(("ig", "iĝ")):
        return stem.endswith("ig")
    if any(stem + passive in glosses for passive in ("ata", "ita", "ebla", "inda")):
        return True
    core = stem if stem in roots else re.sub("(?<=..)(ad|et|eg|aĉ)$", "", stem)
    root = _last_root(core, roots)
    kinds = roots.get(root, set())
    if Kind.TRANSITIVE in kinds or (root and _PREPOSITION.match(core.removesuffix(root))):
        return True
    is_state = glosses[stem + "i"].startswith(("be ", "become ", "go ", "have "))
    return not is_state and not kinds & {Kind.INTRANSITIVE, Kind.ADJECTIVE}


def _last_root(stem: str, roots: Mapping[str, set[Kind]]) -> str:
    """Return the longest root that ends the stem. One of two letters would mostly be chance, but for ir."""
    tails = (stem[start:] for start in range(len(stem)) if start != 1)
    return next((tail for tail in tails if tail in roots and (len(tail) > 2 or tail in (stem, "ir"))), "")
