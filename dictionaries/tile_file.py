"""Reads a tile file: LETTER COUNT VALUE and perhaps a facing on each line, or as another program keeps it."""

import re
import unicodedata
from contextlib import suppress
from typing import Literal

import msgspec

from dictionaries.alphabet import Alphabet, UnknownLetter, spell
from dictionaries.rows import Row, excerpt
from dictionaries.tile_columns import BadTileFile, tile_table
from dictionaries.tile_edition import edition_table, is_edition
from dictionaries.tiles import BLANK, TileKind, TileSet

__all__ = ["BadTileFile", "TileFile", "can_be_a_tile", "read_tiles"]

Facing = Literal["up", "down", "either"]

MOST_LETTERS = 63
MOST_TILES = 500
HIGHEST_VALUE = 100
RACK = 7
RACK_OF_FACING_TILES = 2

BLANK_NAMES = {BLANK, "", "*", "_", "blank", "blanks", "joker", "wild", "wildcard", "ĵokero"}
FACINGS: dict[str, Facing] = {
    **dict.fromkeys(("up", "u", "▲", "△"), "up"),
    **dict.fromkeys(("down", "d", "▼", "▽"), "down"),
    **dict.fromkeys(("either", "both", "any"), "either"),
}
ESPERANTO_ACCENTS: Alphabet = tuple("ĈĜĤĴŜŬ")


class TileFile(msgspec.Struct, frozen=True):
    """The alphabet also has the letters with a count of 0, if there is a blank to stand for them.

    `remarks` say how another program's file was understood.
    """

    alphabet: Alphabet
    tiles: TileSet
    remarks: tuple[str, ...] = ()


def read_tiles(text: str) -> TileFile:
    """Read decoded text, or raise BadTileFile. The order of the lines makes no difference."""
    lines: dict[str, Row] = {}
    kinds: list[TileKind] = []
    table = edition_table(text) if is_edition(text) else tile_table(text)
    for row, cells in table.tiles:
        kind = _kind(row, cells)
        if kind.id in lines:
            raise BadTileFile(f"{kind.id} is already given in line {lines[kind.id].line}", row)
        if kinds and bool(kind.faces) != bool(kinds[0].faces):
            raise BadTileFile("give a facing (up, down or either) for every tile or for none", row)
        lines[kind.id] = row
        kinds.append(kind)
    kinds.sort(key=_alphabetical)
    tiles = tuple(kind for kind in kinds if kind.count)
    playable = kinds if any(kind.letter == BLANK for kind in tiles) else tiles
    alphabet = tuple(dict.fromkeys(kind.letter for kind in playable if kind.letter != BLANK))
    _check_size(alphabet, tiles)
    return TileFile(alphabet, tiles, table.remarks)


def can_be_a_tile(letter: str) -> bool:
    """Lower case marks a blank in a move, so each case must lead back to the other. Σ has two small forms."""
    capital, small = letter.upper(), letter.lower()
    return capital != small and capital.lower() == small and small.upper() == capital and capital != "Σ"


def _kind(row: Row, cells: dict[str, str]) -> TileKind:
    name, facing = cells.get("letter", ""), cells.get("faces", "")
    if not facing and (joined := re.fullmatch(r"(.+)-(up|down|either)", name, re.IGNORECASE)):
        name, facing = joined.groups()
    letter = _letter(row, name)
    count = _number(row, cells, "count", MOST_TILES)
    value = _number(row, cells, "value", HIGHEST_VALUE)
    if letter == BLANK and value:
        raise BadTileFile(
            "a blank that scores is not supported. If the value comes before the count, add a header; "
            "if this should be a letter, save the file as UTF-8",
            row,
        )
    if not facing:
        return TileKind(letter, letter, value, count)
    faces = FACINGS.get(facing.lower())
    if faces is None:
        raise BadTileFile(
            f"{excerpt(facing)} is not a facing (up, down or either). To have a column ignored, add a header",
            row,
        )
    if letter == BLANK:
        raise BadTileFile("tiles with a facing are played without blanks", row)
    return TileKind(f"{letter}-{faces}", letter, value, count, faces)


def _letter(row: Row, name: str) -> str:
    name = "".join(sign for sign in name if unicodedata.category(sign) != "Cf")
    if name.lower().strip("()[] ") in BLANK_NAMES:
        return BLANK
    name = name.strip("[]| ") or name  # Other programs put these around a tile of several letters.
    if len(name) > 1:
        with suppress(UnknownLetter):
            name = spell(name, ESPERANTO_ACCENTS)
    if sum(map(str.isalpha, name)) > 1:
        raise BadTileFile(
            f"{excerpt(name)} is more than one letter, and tiles of two letters are not supported", row
        )
    if len(name) != 1 or not name.isalpha():
        advice = "only letters and blanks can be tiles" if name.isascii() else "was the file saved as UTF-8?"
        order = ", and the letter comes first" if name.isdigit() else ""
        raise BadTileFile(f"{excerpt(name)} is not a letter; {advice}{order}", row)
    if not can_be_a_tile(name):
        raise BadTileFile(
            f"{name} does not have exactly one capital and one small form, and such tiles are not supported",
            row,
        )
    return name.upper()


def _number(row: Row, cells: dict[str, str], column: str, highest: int) -> int:
    cell = cells.get(column)
    if not cell:
        raise BadTileFile(f"the {column} is missing; a tile has a letter, a count and a value", row)
    # A spreadsheet may write 9 as 9.0, 9,00 or 9E+00. Three decimals could be a thousand.
    written = re.fullmatch(r"\+?\d+([.,]\d\d?|(\.\d+)?[Ee]\+?\d+)?", cell)
    number = float(cell.replace(",", ".")) if written else None
    if number is None or not number.is_integer() or number > highest:
        raise BadTileFile(
            f"the {column} must be a whole number from 0 to {highest}, not {excerpt(cell)}", row
        )
    return int(number)


def _alphabetical(kind: TileKind) -> tuple[bool, str, bool, bool]:
    """An accented letter follows its plain one, up comes before down, and the blank is last."""
    letter = unicodedata.normalize("NFD", kind.letter)
    return kind.letter == BLANK, letter, kind.faces != "up", kind.faces != "down"


def _check_size(alphabet: Alphabet, tiles: TileSet) -> None:
    if not alphabet:
        raise BadTileFile("it lists no letters; write one tile a line, as LETTER COUNT VALUE")
    if len(alphabet) > MOST_LETTERS:
        raise BadTileFile(f"it has {len(alphabet)} letters, and the limit is {MOST_LETTERS}")
    total = sum(kind.count for kind in tiles)
    rack = RACK_OF_FACING_TILES if tiles[0].faces else RACK
    if total < 2 * rack:
        raise BadTileFile(f"it has {total} tiles, too few for two racks of {rack}")
    if total > MOST_TILES:
        raise BadTileFile(f"it has {total:,} tiles, and the limit is {MOST_TILES}")
