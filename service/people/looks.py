"""Works out how a name looks, by the skeletons of Unicode TS 39, so that look-alikes can be found."""

import unicodedata
from hashlib import sha256

import icu  # type: ignore[import-untyped]
from msgspec import Struct

from service.people.names import folded

RULES = 1  # Raise it with any change to what `looks_of` gives, so that stored looks are worked out again.
EDITION = [RULES, *map(int, f"{icu.ICU_VERSION}.{unicodedata.unidata_version}".split("."))]
OLDEST_ICU = 74  # the first with `getBidiSkeleton`

if int(icu.ICU_VERSION.partition(".")[0]) < OLDEST_ICU:
    raise ImportError(f"PyICU was built with ICU {icu.ICU_VERSION}. Vortejo needs {OLDEST_ICU} or newer.")

_CHECKER = icu.SpoofChecker()
_NO_SCRIPT = ("Zyyy", "Zinh")  # digits, punctuation, symbols and accents


class Looks(Struct, frozen=True):
    """Two names are look-alikes across scripts if they share one of `hashes`, but none of `in_script`."""

    hashes: list[bytes]
    in_script: list[bytes]  # the same with the name's script mixed in; none for a name of several scripts


def looks_of(name: str) -> Looks:
    shapes, script = sorted(skeletons(name)), _only_script(name)
    return Looks(
        [hashed(shape) for shape in shapes],
        [hashed(f"{script} {shape}") for shape in shapes] if script else [],
    )


def skeletons(name: str) -> set[str]:
    """As written, in small letters and in capitals: Cyrillic В passes for B, but в does not for b."""
    small = folded(name)
    return {_skeleton(folded(_skeleton_as_shown(form))) for form in (name, small, small.upper())}


def hashed(text: str) -> bytes:
    return sha256(text.encode()).digest()


def _skeleton(text: str) -> str:
    return str(_CHECKER.getSkeleton(0, text))


def _skeleton_as_shown(text: str) -> str:
    """From left to right on the screen, where a name's first letter sets its direction."""
    ways = icu.UBiDiDirection
    way = ways.RTL if icu.Bidi.getBaseDirection(text) == ways.RTL else ways.LTR
    return str(_CHECKER.getBidiSkeleton(way, text))


def _only_script(name: str) -> str | None:
    """A name with no letter counts as Latin, since `10` beside `IO` crosses no script."""
    scripts = {script for sign in folded(name) if (script := _script(sign))} or {"Latn"}
    return scripts.pop() if len(scripts) == 1 else None


def _script(sign: str) -> str | None:
    """A symbol that passes for a letter, as ⍺ does, or that shows as nothing, is foreign to every script."""
    script = str(icu.Script.getScript(ord(sign)).getShortName())
    if script not in _NO_SCRIPT:
        return script
    shape = _skeleton(sign)
    return "symbol" if not sign.isascii() and (not shape or shape.isalnum()) else None
