"""Describes the tiles that a dictionary is played with."""

from typing import Literal

import msgspec

BLANK = "?"


class TileKind(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """All the tiles of a set that are alike. Events store this, so its shape is fixed.

    `id` is the letter, `BLANK`, or letter and facing ("E-up") for a tile that has one.
    """

    id: str
    letter: str
    value: int
    count: int
    faces: Literal["up", "down", "either"] | None = None


TileSet = tuple[TileKind, ...]
"""In the alphabet's order, the blank last."""
