"""Draws a board of triangles, by stamping each one on a grid of characters."""

from collections.abc import Collection
from string import ascii_uppercase

from msgspec import Struct
from rich.cells import cell_len
from rich.text import Text

from dictionaries.rows import printable
from events.game import Square
from games.grid import Board, square_at
from games.state import Laid
from service.terminal.squares import FRESH_STYLE, TILE_STYLE


class Stamps(Struct, frozen=True):
    """Neighbours overlap, so a space is not stamped. `@` is the letter; `[]` or `*` marks the last play."""

    up: tuple[str, ...]
    down: tuple[str, ...]
    step: int  # from one column to the next


LARGE = Stamps(
    up=("   +   ", "  / \\  ", " /[@]\\ ", "+-----+"),
    down=("+-----+", " \\[@]/ ", "  \\ /  ", "   +   "),
    step=3,
)
SMALL = Stamps(up=("    ", " /\\ ", "/@*\\"), down=("____", "\\@*/", " \\/ "), step=2)


def height(board: Board, stamps: Stamps) -> int:
    return board.rows * (len(stamps.up) - 1) + 2


def draw_triangles(board: Board, laid: Laid, fresh: Collection[Square], stamps: Stamps) -> list[Text]:
    tall = len(stamps.up) - 1
    width = (board.columns - 1) * stamps.step + len(stamps.up[0])
    canvas = [[(" ", "")] * width for _ in range(board.rows * tall + 1)]
    for row in range(board.rows):
        for column in range(board.columns):
            square = square_at(column, row)
            letter = printable(laid[square].letter) if square in laid else ""
            stamp = stamps.up if board.faces[square] == "up" else stamps.down
            for y, signs in enumerate(stamp):
                for x, sign in enumerate(signs):
                    if mark := _mark(sign, letter, square in fresh, on_floor=y == tall):
                        _put(canvas[row * tall + y], column * stamps.step + x, mark)
    indent = max(line.find("@") for line in stamps.up)
    columns = (" " * (stamps.step - 1)).join(ascii_uppercase[: board.columns])
    lines = [Text(" " * (3 + indent) + columns, "dim")]
    for y, marks in enumerate(canvas):
        label = f"{y // tall + 1:>2} " if y % tall == 1 else "   "
        lines.append(Text.assemble((label, "dim"), *marks))
    return lines


def _mark(sign: str, letter: str, is_fresh: bool, *, on_floor: bool) -> tuple[str, str] | None:
    if sign == " ":
        return None
    if sign not in "[@]*":
        return sign, "dim"
    if not letter:
        return ("_", "dim") if on_floor else None
    style = FRESH_STYLE if is_fresh else TILE_STYLE
    if sign == "@":
        return letter, style
    return (sign if is_fresh else "_" if on_floor else " "), style


def _put(line: list[tuple[str, str]], x: int, mark: tuple[str, str]) -> None:
    """A floor gives way to whatever stands on it, and a wide letter takes the next cell too."""
    if not line[x][0] or (line[x][0] != " " and mark[0] == "_"):
        return
    line[x] = mark
    if cell_len(mark[0]) > 1:
        line[x + 1] = "", mark[1]
