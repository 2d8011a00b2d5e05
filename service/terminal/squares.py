"""Draws a board of squares. Colour only repeats what the characters say."""

from collections.abc import Collection
from string import ascii_uppercase

from rich.cells import cell_len
from rich.text import Text

from dictionaries.rows import printable
from events.game import Bonus, Bonuses, LaidTile, Square
from games.grid import Board, square_at
from games.state import Laid

TILE_STYLE = "bold black on #f0d9a0"
FRESH_STYLE = "bold black on #ffc233"
BONUS_NAMES: dict[Bonus, str] = {
    "letter2": "letter ×2",
    "letter3": "letter ×3",
    "word2": "word ×2",
    "word3": "word ×3",
    "flame": "flame (word ×3)",
}
_BONUS_MARKS: dict[Bonus, tuple[str, str]] = {
    "letter2": ("2l", "bold cyan"),
    "letter3": ("3l", "bold bright_blue"),
    "word2": ("2w", "bold magenta"),
    "word3": ("3w", "bold red"),
    "flame": ("3f", "bold bright_red"),
}
_PLAIN_MARKS = {None: (".", "dim"), "blue": (".", "bright_blue"), "green": (":", "green")}


def draw_squares(board: Board, laid: Laid, bonuses: Bonuses, fresh: Collection[Square]) -> list[Text]:
    lines = [Text("    " + "  ".join(ascii_uppercase[: board.columns]), "dim")]
    for row in range(board.rows):
        line = Text.assemble((f"{row + 1:>2} ", "dim"))
        for column in range(board.columns):
            square = square_at(column, row)
            if tile := laid.get(square):
                line.append(*_tile(tile, square in fresh))
            else:
                line.append(*_empty(board, square, bonuses))
        lines.append(line)
    return lines


def squares_key(board: Board, laid: Laid, bonuses: Bonuses) -> list[str]:
    """The meaning of each mark that is on this board."""
    uncovered = {bonus for square, bonus in bonuses.items() if square not in laid}
    key = [f"{_BONUS_MARKS[bonus][0]} {name}" for bonus, name in BONUS_NAMES.items() if bonus in uncovered]
    if board.colours:
        key += [". blue", ": green"]
    if any(star not in laid for star in board.stars):
        key.append("* star")
    if any(tile.blank for tile in laid.values()):
        key.append("a blank is lower case")
    return [*key, "[ ] last play"] if laid else key


def _tile(tile: LaidTile, is_fresh: bool) -> tuple[str, str]:
    letter = printable(tile.letter.lower() if tile.blank else tile.letter)
    left, right = "[]" if is_fresh else "  "
    return left + letter + (right if cell_len(letter) < 2 else ""), FRESH_STYLE if is_fresh else TILE_STYLE


def _empty(board: Board, square: Square, bonuses: Bonuses) -> tuple[str, str]:
    is_star = square in board.stars
    if square in bonuses:
        mark, style = _BONUS_MARKS[bonuses[square]]
        return ("*" if is_star else " ") + mark, style
    mark, style = ("*", "bold yellow") if is_star else _PLAIN_MARKS[board.colours.get(square)]
    return f" {mark} ", style
