"""The 180 triangles, and which tiles fit them."""

from typing import Literal

from dictionaries.tiles import TileKind
from events.game import Square
from games.grid import Board, Grid

GRID = Grid(columns=18, rows=10)
FACES: dict[Square, Literal["up", "down"]] = {
    square: "down" if sum(GRID.column_and_row(square)) % 2 else "up" for square in GRID.squares
}
BOARD = Board(GRID.columns, GRID.rows, "triangles", faces=FACES)


def fits(kind: TileKind, square: Square) -> bool:
    return kind.faces in ("either", FACES[square])
