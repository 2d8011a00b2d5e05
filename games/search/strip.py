"""Unrolls a board into one strip of cells, so that the search reads every direction alike."""

import numpy as np

from events.game import Direction, Square
from games.grid import Grid, Line
from games.search.kernel import EMPTY, WALL, Integers
from games.search.position import Position

_DIRECTIONS: tuple[Direction, ...] = ("across", "down")


class Strip:
    """The rows and then the columns, each a lane in reading order, with a wall on either side.

    So each square has two cells, which are twins.
    """

    def __init__(self, grid: Grid, lines: list[Line]) -> None:
        self.squares: dict[int, Square] = {}
        self.cells: dict[Square, list[int]] = {square: [] for square in grid.squares}
        cell = 1
        for line in lines:
            self.first_down = cell
            for start in (square for square in grid.squares if square not in line.before):
                for square in line.walk(start):
                    self.squares[cell] = square
                    self.cells[square].append(cell)
                    cell += 1
                cell += 1
        self.empty: Integers = np.full(cell, WALL, np.int64)
        self.twins: Integers = np.zeros(cell, np.int64)
        for across, down in self.cells.values():
            self.empty[across] = self.empty[down] = EMPTY
            self.twins[across], self.twins[down] = down, across


_strips: dict[tuple[object, ...], Strip] = {}


def strip_of(position: Position) -> Strip:
    """Made once for each board and set of options."""
    rules, options = position.rules, position.options
    key = (rules.grid, *sorted(options.items()))
    if key not in _strips:
        _strips[key] = Strip(rules.grid, [rules.line(options, direction) for direction in _DIRECTIONS])
    return _strips[key]
