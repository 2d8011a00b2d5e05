"""Holds the Esperanto alphabet and its published set of 100 tiles."""

from dictionaries.alphabet import Alphabet
from dictionaries.tiles import BLANK, TileKind, TileSet

ALPHABET: Alphabet = tuple("ABCĈDEFGĜHĤIJĴKLMNOPRSŜTUŬVZ")

_COUNTS_BY_VALUE = {
    0: "?2",
    1: "A8 E8 I8 O8 N6 R6 S6 L4 T4 U4",
    2: "K4 M4 D3 J3 P3",
    3: "F2 G2 Ĝ2 V2",
    4: "B2 Ĉ2 C1 Ŝ1",
    5: "Z1",
    8: "H1 Ŭ1",
    10: "Ĥ1 Ĵ1",
}
_KINDS = {
    kind[0]: TileKind(kind[0], kind[0], value, int(kind[1:]))
    for value, kinds in _COUNTS_BY_VALUE.items()
    for kind in kinds.split()
}
TILES: TileSet = tuple(_KINDS[letter] for letter in (*ALPHABET, BLANK))
