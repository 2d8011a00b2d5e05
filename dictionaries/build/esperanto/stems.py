"""Says which endings each kind of Esperanto stem takes."""

import re
from enum import Flag, auto
from functools import cache

import msgspec

from dictionaries.inflection import ACTIVE_ENDINGS, PASSIVE_ENDINGS
from dictionaries.inflection import ADJECTIVE_ENDINGS as ADJECTIVE_ENDINGS
from dictionaries.inflection import NOMINAL_ENDINGS as NOMINAL_ENDINGS
from dictionaries.inflection import NOUN_ENDINGS as NOUN_ENDINGS
from dictionaries.inflection import VERB_ENDINGS as VERB_ENDINGS
from dictionaries.notes import Endings


class Kind(Flag):
    THING = auto()
    PLACE = auto()
    PERSON = auto()
    ANIMAL = auto()
    PLURAL = auto()
    """A noun with no singular, such as gepatroj."""
    ADJECTIVE = auto()
    STATE = auto()
    """An adjective that also serves as a verb: havebla, haveblas."""
    ADVERB = auto()
    DIRECTION = auto()
    """An adverb of place, which takes -en."""
    INTRANSITIVE = auto()
    TRANSITIVE = auto()

    LIVING = PERSON | ANIMAL
    NOUN = THING | PLACE | LIVING
    VERB = INTRANSITIVE | TRANSITIVE


RARE = 4
"""Rarity runs from 0 (the commonest) to this. A stem that is rarer still takes no affix."""


class Stem(msgspec.Struct, frozen=True):
    """A word without its ending. `base` is the headword whose gloss it borrows."""

    text: str
    kind: Kind
    rarity: int
    base: str | None


@cache
def own_endings(kind: Kind) -> tuple[str, ...]:
    """Return the endings of a stem's own part of speech, that of its headword first."""
    if kind in Kind.NOUN:
        return NOUN_ENDINGS
    if kind in Kind.VERB:
        return VERB_ENDINGS
    if kind in Kind.ADJECTIVE | Kind.STATE:
        return ADJECTIVE_ENDINGS
    return ("oj", "ojn") if kind is Kind.PLURAL else ("e",)


@cache
def endings(kind: Kind) -> tuple[str, ...]:
    """Return every ending of a stem, those that make it another part of speech included."""
    if kind in Kind.VERB:
        return (
            VERB_ENDINGS
            + NOMINAL_ENDINGS
            + ACTIVE_ENDINGS
            + (PASSIVE_ENDINGS if kind is Kind.TRANSITIVE else ())
        )
    more = {Kind.PLACE: ("en",), Kind.DIRECTION: ("en",), Kind.STATE: VERB_ENDINGS}.get(kind, ())
    return tuple(dict.fromkeys(own_endings(kind) + ADJECTIVE_ENDINGS + more))


@cache
def usual_endings(kind: Kind) -> tuple[str, ...]:
    """Return a stem's endings but for the future participles, which are rare and would be a million words."""
    return tuple(ending for ending in endings(kind) if not ending.startswith(("ont", "ot")))


PLAYABLE = 9
"""A play is seldom longer than this: a whole rack and two tiles of the board."""


@cache
def fitting_endings(kind: Kind, room: int) -> tuple[str, ...]:
    """Return a stem's own endings, and the usual ones that add at most `room` letters before any j or n."""
    own = own_endings(kind) + {Kind.DIRECTION: ("en",), Kind.STATE: VERB_ENDINGS}.get(kind, ())
    return own + tuple(
        each for each in usual_endings(kind) if each not in own and len(each.rstrip("jn")) <= room
    )


def plain_endings(kind: Kind) -> tuple[str, ...]:
    """Return the endings that nobody blinks at, once the stem is in use as this part of speech."""
    return {Kind.ADJECTIVE: ADJECTIVE_ENDINGS[:-1], Kind.DIRECTION: ("en",)}.get(kind, own_endings(kind))


_INFLECTED = re.compile("(.{2,}?)(?:([oa])j?n?|(en?)|[aiou]s|[iu])")


def split_word(word: str) -> tuple[str, str] | None:
    """Return an inflected word's stem and the ending of its headword: o, a, e, en or i."""
    found = _INFLECTED.fullmatch(word)
    return (found[1], found[2] or found[3] or "i") if found else None


STEM_MARK = "-"

# A word is looked up under its own part of speech, then under its stem, then as a bare root and last as a
# participle: amas is of ami before it is of amaso, and tomata is of tomato.
LOOKUP_ENDINGS: Endings = (
    *((ending, ending[0]) for ending in ("oj", "on", "ojn", "aj", "an", "ajn", "en")),
    ("ojn", "oj"),
    *((ending, "i") for ending in VERB_ENDINGS[1:]),
    *((ending, STEM_MARK) for ending in (*NOMINAL_ENDINGS, *VERB_ENDINGS, "en", "")),
    *((ending, put) for put in ("i", STEM_MARK) for ending in ACTIVE_ENDINGS + PASSIVE_ENDINGS),
)
