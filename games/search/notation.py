"""Reads crossword positions from text: a board and a rack on each line."""

import re

from dictionaries.dictionary import Dictionary
from dictionaries.rows import QUOTES, Row, excerpt, rows
from dictionaries.tiles import BLANK
from events.game import LaidTile, Tiles
from games.crossword.rules import Crossword
from games.grid import square_at
from games.search.position import Position
from games.state import Laid

_PIECES = re.compile(r"([0-9]{1,3})|(.)")
_SEPARATORS = re.compile(r"[\t;,|]")


class BadPosition(ValueError):
    """The message reads well after the file's name."""


def read_positions(text: str, rules: Crossword, dictionary: Dictionary) -> dict[int, Position]:
    """The positions by their line numbers. Fields after the rack are ignored, and so is a header."""
    kinds = {kind.id: kind for kind in dictionary.tiles}
    positions: dict[int, Position] = {}
    for row in rows(text):
        board, rack, *_ = *_fields(row), "", ""
        if (board.lower(), rack.lower()) == ("board", "rack"):
            continue
        try:
            laid, held = _board(board, rules, dictionary), _rack("".join(rack.split()), rules, dictionary)
        except BadPosition as error:
            raise BadPosition(f"line {row.line}, {excerpt(row.text)}: {error}") from None
        positions[row.line] = Position(rules, {}, dictionary.alphabet, kinds, laid, held)
    return positions


def _fields(row: Row) -> list[str]:
    """A rack that is left empty keeps its place, so that the next field is not taken for it."""
    fields = [field.strip().strip(QUOTES).strip() for field in _SEPARATORS.split(row.text.strip(" \t;,|"))]
    return [*fields[0].split(), *fields[1:]]


def _board(text: str, rules: Crossword, dictionary: Dictionary) -> Laid:
    lines = text.split("/")
    if len(lines) != rules.grid.rows:
        raise BadPosition(f"a board is {rules.grid.rows} rows joined by /, and this has {len(lines)}")
    board = {}
    for row, line in enumerate(lines):
        signs = [sign for gap, letter in _PIECES.findall(line) for sign in letter or [""] * int(gap)]
        for sign in filter(None, signs):
            _require_letter(sign, dictionary, f"row {row + 1}")
        if len(signs) != rules.grid.columns:
            raise BadPosition(f"row {row + 1} has {len(signs)} squares, not {rules.grid.columns}")
        for column, sign in enumerate(signs):
            if sign:
                square = square_at(column, row)
                board[square] = LaidTile(square, sign.upper(), sign.islower())
    return board


def _rack(text: str, rules: Crossword, dictionary: Dictionary) -> Tiles:
    if not text:
        raise BadPosition("the rack is missing; put a tab and the rack after the board")
    for sign in text.replace(BLANK, ""):
        _require_letter(sign, dictionary, "the rack")
    if len(text) > rules.profile.rack:
        raise BadPosition(f"a rack has at most {rules.profile.rack} tiles, and this has {len(text)}")
    if text not in (text.upper(), text.lower()):
        raise BadPosition(f"the rack mixes small and capital letters; write a blank there as {BLANK}")
    return tuple(text.upper())


def _require_letter(sign: str, dictionary: Dictionary, where: str) -> None:
    if sign.upper() not in dictionary.alphabet or sign not in (sign.upper(), sign.upper().lower()):
        raise BadPosition(f"{excerpt(sign)} in {where} is not a letter of this game")
