"""Spells out the closed classes: pronouns, correlatives, numerals and the names of letters."""

from collections.abc import Iterator

from dictionaries.build.esperanto.letters import ALPHABET
from dictionaries.build.esperanto.stems import RARE, Kind, Stem

_PRONOUNS = ("mi", "ci", "vi", "li", "ŝi", "ĝi", "si", "ni", "ili", "oni")
_CORRELATIVE_STARTS = ("i", "ki", "ti", "ĉi", "neni")
_CORRELATIVE_ENDS = {
    "u": ("j", "n", "jn"),
    "a": ("j", "n", "jn"),
    "o": ("n",),
    "e": ("n", "a", "aj", "an", "ajn"),
    "am": ("a", "aj", "an", "ajn"),
    "om": ("a", "aj", "an", "ajn", "e"),
    "el": ("e", "a", "aj", "an", "ajn"),
    "al": (),
    "es": (),
}
_UNITS = ("unu", "du", "tri", "kvar", "kvin", "ses", "sep", "ok", "naŭ")
_COUNTED = ("obl", "op", "foj", "jar", "monat", "semajn", "tag", "hor", "minut", "metr", "etaĝ")
_OF_PLACE = """
    antaŭ apud ĉirkaŭ ekster el en for inter kontraŭ malantaŭ post preter retro sub super sur trans
    dis plu re alt malalt proksim malproksim profund fund mez centr flank rand pint supr malsupr intern
    dekstr maldekstr nordorient nordokcident sudorient sudokcident ter mar akv aer ĉiel mont arbar
    kamp bord plank lit
"""
OF_PLACE = _OF_PLACE.split()
"""Stems whose adverb takes -en, besides the nouns that are places: suben and teren, but no jamen."""

_PREPOSITIONS = "al antaŭ ĉirkaŭ de el en inter kontraŭ post preter pri sub super sur tra trans"
GIVE_AN_OBJECT = _PREPOSITIONS.split()
"""Before a verb, each of these makes it transitive: iri, but eniri domon."""

_PREFIXES = """
    apud ĉe dis dum ek eks ekster fi for ge ĝis krom kun laŭ mal mem mis ne per pli plu por pra re sen tro
"""
PREFIXES = (*GIVE_AN_OBJECT, *_PREFIXES.split())

_QUALIFIERS = """
    ambaŭ bo cis ĉi ĉia ĉiam ĉie ĉio ĉiu ĝia ia iam ilia io iom iu jam jen jes ĵus kia kiu kvazaŭ lia mia
    nenia nenio neniu nia nun nur plej po preskaŭ pro retro sia sin ŝia tia tiam tiel tio tiom tiu tuj via
"""
QUALIFIERS = _QUALIFIERS.split()
"""Words that stand before a root as a prefix does, but less often: tiuloke, miaflanke, sinteno."""

_PARTICLES = """
    ajn apenaŭ baldaŭ ĉar ĉiel des dis hieraŭ hodiaŭ jam jen kaj krom kun mal mem min morgaŭ nek nun nur por
    pra preskaŭ sed sen sin sub sur tuj
"""
PARTICLES = frozenset(_PARTICLES.split())
"""Little words that make no verb, even if a root is spelled like one of them: sedas, kaji."""

ACTING_PARTICLES = frozenset((*GIVE_AN_OBJECT, "apud", "dum", "ekster", "laŭ", "pli", "tro"))
"""Little words whose adjective also serves as a verb: troas and laŭas, but no hieraŭas."""

SUFFIXES_AS_ROOTS = (
    *((text, Kind.THING) for text in ("ad", "ec", "er", "et")),
    *((text, Kind.INTRANSITIVE) for text in ("an", "um")),
)
"""Suffixes that make words of their own, where the sources do not say so: ado, ano and ani, umi."""

AFFIXED_SUFFIXES = (
    *((text, Kind.ADJECTIVE) for text in ("aĉ", "eg", "em", "et")),
    *((text, Kind.PERSON) for text in ("an", "estr", "id", "in", "ul")),
    *((text, Kind.THING) for text in ("aĵ", "ar", "ej", "er", "il", "uj")),
)
"""Suffixes that take further affixes, as a root does: etaĵo, ineto."""


def pronouns_and_correlatives() -> Iterator[tuple[str, str]]:
    """Yield each form with the word that it inflects."""
    paradigms: dict[str, tuple[str, ...]] = {"unu": ("j", "n", "jn")}
    for pronoun in _PRONOUNS:
        paradigms |= {pronoun: ("n",), pronoun + "a": ("j", "n", "jn")}
    for start in _CORRELATIVE_STARTS:
        paradigms |= {start + end: more for end, more in _CORRELATIVE_ENDS.items()}
    for word, more in paradigms.items():
        yield from ((word + ending, word) for ending in ("", *more))


def cardinals() -> dict[str, str]:
    """Return the numerals that are written as one word, each with its value."""
    values = {unit: value for value, unit in enumerate(_UNITS, 1)}
    numerals = values | {"dek" + unit: 10 + value for unit, value in values.items()}
    numerals |= {
        f"{tens}dek{unit}": 10 * values[tens] + value for tens in _UNITS[1:] for unit, value in values.items()
    }
    for power, size in {"dek": 10, "cent": 100, "mil": 1000}.items():
        numerals |= {power: size} | {unit + power: values[unit] * size for unit in _UNITS[1:]}
    return {word: str(value) for word, value in (numerals | {"dekmil": 10_000, "centmil": 100_000}).items()}


def numeral_stems() -> Iterator[Stem]:
    """Yield ordinals, fractions, multiples and ages."""
    numerals = {word: word for word in cardinals()}
    numerals |= {some + power: power for some in ("kelk", "plur") for power in ("dek", "cent", "mil")}
    for text, base in numerals.items():
        yield Stem(text, Kind.THING, RARE, base)
        yield from (Stem(text + counted, Kind.ADJECTIVE, RARE, base) for counted in _COUNTED)
        yield Stem(text + "jarul", Kind.PERSON, RARE, base)
        if text != "unu":
            yield from (Stem(text + suffix, Kind.THING, RARE, base) for suffix in ("on", "obl", "op"))
    for text in (*_UNITS[1:], "dek", "cent"):
        for suffix in ("on", "obl"):
            yield Stem(text + suffix + "ig", Kind.TRANSITIVE, RARE, text)
            yield Stem(text + suffix + "iĝ", Kind.INTRANSITIVE, RARE, text)


def letter_names() -> dict[str, str]:
    """Return the consonants' names with glosses. A vowel's name is one letter, too short to play."""
    return {
        f"{letter.lower()}o": f"name of the letter {letter}" for letter in ALPHABET if letter not in "AEIOU"
    }
