"""Rules out stems that can be taken apart but mean nothing."""

from itertools import pairwise

from dictionaries.build.esperanto import grammar
from dictionaries.build.esperanto.readings import Reading, Role
from dictionaries.build.esperanto.stems import Kind

_MODIFIER = Kind.ADJECTIVE | Kind.ADVERB | Kind.DIRECTION
_BEFORE_A_NOUN = frozenset(
    ("antaŭ", "bo", "eks", "fi", "ge", "krom", "kun", "mis", "post", "pra", "sub", "super")
)
_ONLY_BEFORE_A_VERB = frozenset(("de", "dis", "ek", "for", "mem", "plu", "re", "sin"))


def makes_sense(reading: Reading, kind: Kind) -> bool:
    """Tell whether to believe a text that has this stem. `kind` is the part of speech that it has there."""
    parts = reading.parts
    if all(part.role is Role.PREFIX for part in parts):
        return False  # What a particle takes is in grammar.py: pluen, but no kunen or deas.
    if len(reading.roots) > 1 and parts[0].text in ("kaj", "sed"):
        return False  # A space was lost.
    if parts[0].kind is Kind.INTRANSITIVE and len(parts) == 2 and parts[1].text in ("at", "it", "ot"):
        return False  # Only a verb with an object has a passive.
    is_particle = len(parts) == 1 and parts[0].text in grammar.PARTICLES
    if kind in Kind.VERB and (is_particle or parts[0].text == "ge" or reading.kind is Kind.PLACE):
        return False
    for part, following in pairwise(parts):
        if part.role is not Role.PREFIX or following.role is not Role.ROOT or following.kind is None:
            continue
        if part.text == "mal" and following.kind in Kind.NOUN and reading.kind not in Kind.VERB:
            return False  # A thing has no opposite.
        if part.text in ("ge", "bo") and reading.kind not in Kind.LIVING | Kind.ADJECTIVE:
            return False
    return True


def is_regular(reading: Reading, kind: Kind) -> bool:
    """Tell whether to believe a guess, which takes more: each affix must suit what it is put to."""
    if reading.misfits or not makes_sense(reading, kind):
        return False
    first = reading.parts[0]
    if kind in Kind.VERB and reading.kind not in Kind.VERB:
        return reading.kind is Kind.ADJECTIVE and first.role is Role.ROOT
    if first.role is not Role.PREFIX:
        return True
    acts = any(part.kind in Kind.VERB for part in reading.parts if part.kind)
    if first.text in _ONLY_BEFORE_A_VERB:
        return acts
    if first.text == "mal":
        return reading.parts[1].kind in (Kind.ADJECTIVE, None)
    if kind in Kind.VERB:
        return first.text in grammar.PREFIXES and first.text != "ne"
    # Most particles make a noun an adjective: surstrata and dupieda, but no surstrato.
    return kind in _MODIFIER or acts or len(reading.parts) > 2 or first.text in _BEFORE_A_NOUN
