"""Makes the compounds of everyday things and of looks, which any speaker coins and no dictionary lists."""

from collections.abc import Iterator
from itertools import permutations, product
from pathlib import Path

import msgspec

_COLOURS = "blank nigr griz ruĝ flav blu verd brun roz or arĝent purpur"
_SHADES = "hel malhel pal klar profund"
_QUALITIES = """
    bel malbel bon malbon grand malgrand long mallong larĝ mallarĝ dik maldik rond pint akr fort mol nud blond
"""
_FEATURES = "okul har vizaĝ barb vang naz lip dent orel kap kol ŝultr brust ventr krur pied man haŭt kor anim"
_COVERS = "vost plum flugil foli flor vest"


class _Family(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    firsts: str
    lasts: str


def everyday_compounds() -> Iterator[tuple[str, str]]:
    """Yield the headwords of `compounds.toml`, each with its last word: fiŝsupo and fiŝosupo, with supo."""
    table = Path(__file__).with_suffix(".toml").read_bytes()
    for family in msgspec.toml.decode(table, type=dict[str, list[_Family]])["family"]:
        for first, last in product(family.firsts.split(), family.lasts.split()):
            yield first + last, last
            if last[0] not in "aeiou" and first[-1] not in "aiu" and last[-1] != "a":
                yield f"{first}o{last}", last


def descriptive_stems() -> Iterator[tuple[str, str]]:
    """Yield each stem with its last root: bluokula, longakrura, helverda, grizblua."""
    colours = _COLOURS.split()
    for first, last in product(f"{_COLOURS} {_QUALITIES}".split(), f"{_FEATURES} {_COVERS}".split()):
        yield first + last, last
        if last[0] not in "aeiou":
            yield f"{first}a{last}", last
    for first, last in (*product(_SHADES.split(), colours), *permutations(colours, 2)):
        yield first + last, last
