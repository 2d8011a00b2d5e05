"""Reads a tile file: one kind of tile a line, as LETTER COUNT VALUE and perhaps a facing."""

import re
import unicodedata
from typing import Literal

import msgspec

from dictionaries.alphabet import Alphabet, UnknownLetter, spell
from dictionaries.rows import Row, excerpt
from dictionaries.tile_columns import BadTileFile, tile_rows
from dictionaries.tiles import BLANK, TileKind, TileSet

__all__ = ["BadTileFile", "TileFile", "read_tiles"]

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
    """The alphabet also has the letters with a count of 0, if there is a blank to stand for them."""

    alphabet: Alphabet
    tiles: TileSet


def read_tiles(text: str) -> TileFile:
    """Read decoded text, or raise BadTileFile. The order of the lines makes no difference."""
    lines: dict[str, Row] = {}
    kinds: list[TileKind] = []
    for row, cells in tile_rows(text):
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
    return TileFile(alphabet, tiles)


def _kind(row: Row, cells: dict[str, str]) -> TileKind:
    name, facing = cells.get("letter", ""), cells.get("faces", "")
    if not facing and (joined := re.fullmatch(r"(.+)-(up|down|either)", name, re.IGNORECASE)):
        name, facing = joined.groups()
    letter = _letter(row, name)
    count = _number(row, cells, "count", MOST_TILES)
    value = _number(row, cells, "value", HIGHEST_VALUE)
    if letter == BLANK and value:
        raise BadTileFile("a blank's value is 0. If the value comes before the count, add a header", row)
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
    if name.lower().strip("()[] ") in BLANK_NAMES:
        return BLANK
    if len(name) > 1:
        try:
            name = spell(name, ESPERANTO_ACCENTS)
        except UnknownLetter:
            raise BadTileFile(
                f"a tile has one letter, or ? for the blank, not {excerpt(name)}", row
            ) from None
    if len(name) != 1 or not name.isalpha():
        advice = "write LETTER COUNT VALUE" if name.isascii() else "was the file saved as UTF-8?"
        raise BadTileFile(f"{excerpt(name)} is not a letter; {advice}", row)
    # Lower case marks a blank in a move, so each case must lead back to the other. Σ has two small forms.
    capital, small = name.upper(), name.lower()
    if capital == small or capital.lower() != small or small.upper() != capital or capital == "Σ":
        raise BadTileFile(f"{name} does not have exactly one capital and one small form", row)
    return capital


def _number(row: Row, cells: dict[str, str], column: str, highest: int) -> int:
    cell = cells.get(column)
    if not cell:
        raise BadTileFile(f"the {column} is missing; write LETTER COUNT VALUE", row)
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
