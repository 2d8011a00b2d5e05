"""Names the squares of a board and says which follows which."""

import re
from collections.abc import Iterator, Mapping
from string import ascii_uppercase
from sys import intern
from typing import Literal

from msgspec import Struct

from events.game import Direction, Square
from games.refusals import BadSquare, OffBoard
from games.state import Laid

_COORDINATE = re.compile(r"([A-Z])0*([0-9]{1,4})|0*([0-9]{1,4})([A-Z])")


class Line(Struct, frozen=True):
    """One way of reading: each square's neighbours before and after it, where it has them."""

    direction: Direction
    before: Mapping[Square, Square]
    after: Mapping[Square, Square]

    def reversed(self) -> "Line":
        return Line(self.direction, self.after, self.before)

    def walk(self, start: Square) -> Iterator[Square]:
        """From a square to the board's edge."""
        square: Square | None = start
        while square is not None:
            yield square
            square = self.after.get(square)

    def touches(self, square: Square, board: Laid) -> bool:
        return self.before.get(square) in board or self.after.get(square) in board

    def run_through(self, square: Square, board: Laid) -> list[Square]:
        """The unbroken run of tiles that includes this square, in reading order."""
        while (previous := self.before.get(square)) and previous in board:
            square = previous
        run = [square]
        while (following := self.after.get(square)) and following in board:
            square = following
            run.append(square)
        return run


class Grid:
    """Columns are lettered and rows numbered from the top left, which is A1."""

    def __init__(self, columns: int, rows: int) -> None:
        self.columns = columns
        self.rows = rows
        self.squares = tuple(square_at(column, row) for row in range(rows) for column in range(columns))
        self.position = {square: index for index, square in enumerate(self.squares)}
        self.across = self._line("across", 1, 0)
        self.down = self._line("down", 0, 1)

    def _line(self, direction: Direction, right: int, below: int) -> Line:
        after = {
            square_at(column, row): square_at(column + right, row + below)
            for row in range(self.rows - below)
            for column in range(self.columns - right)
        }
        return Line(direction, {second: first for first, second in after.items()}, after)

    def column_and_row(self, square: Square) -> tuple[int, int]:
        """Both count from 0."""
        row, column = divmod(self.position[square], self.columns)
        return column, row

    def parse(self, typed: str) -> tuple[Square, Direction]:
        """A square in any case. Row first (8H) points across, and column first (H8) down."""
        if (index := self.position.get(Square(typed))) is not None:
            return self.squares[index], "down"  # The grid's own string, which all boards then share.
        found = _COORDINATE.fullmatch(typed.strip().upper())
        if not found:
            raise BadSquare(text=typed)
        square = Square((found[1] or found[4]) + (found[2] or found[3]))
        if square not in self.position:
            raise OffBoard(square=square)
        return square, "down" if found[1] else "across"


class Board(Struct, frozen=True):
    """What a ruleset's empty board looks like."""

    columns: int
    rows: int
    shape: Literal["squares", "triangles"]
    stars: tuple[Square, ...] = ()
    colours: Mapping[Square, Literal["blue", "green"]] = {}
    faces: Mapping[Square, Literal["up", "down"]] = {}


def square_at(column: int, row: int) -> Square:
    return Square(intern(f"{ascii_uppercase[column]}{row + 1}"))


def coordinate(square: Square, direction: Direction) -> str:
    """The way back from `Grid.parse`."""
    return square if direction == "down" else square[1:] + square[0]
