"""Draws a board of squares or triangles, with its coordinates, bonuses and tiles."""

from collections.abc import Mapping
from string import ascii_uppercase

from events.game import Bonus, Square
from games.grid import square_at
from service.sharing.drawing.canvas import ACCENT, MUTED, Box, Canvas, Pen, Point
from service.sharing.drawing.lettering import tile_face
from service.sharing.drawing.signs import flame, star
from service.sharing.pictures import BoardPicture, ShownTile

MARGIN = 24  # for the coordinates
TRIANGLE_HEIGHT = 0.866  # of one whose side is 1

GROUNDS = {None: "#e7e2d4", "blue": "#cfe0ec", "green": "#d3e6cb", "up": "#dedacb", "down": "#eae6d9"}
BONUS_COLOURS: Mapping[Bonus, tuple[str, str]] = {
    "letter2": ("#c9e3f2", "#1b4a66"),
    "letter3": ("#33709f", "#ffffff"),
    "word2": ("#f5d0c5", "#7c2c1c"),
    "word3": ("#bb462b", "#ffffff"),
    "flame": ("#bb462b", "#ffffff"),
}
IN_CLUSTERS: Mapping[Bonus, tuple[str, str]] = {
    **BONUS_COLOURS,
    "letter3": ("#a9c5da", "#1b4a66"),
    "word2": ("#aecca9", "#24502e"),
}
TILE, TILE_EDGE, NEW_TILE, NEW_TILE_EDGE, TILE_INK = "#fbe9bd", "#cfae68", "#f8cd6b", "#8a5a12", "#2c2413"
BLANK_INK = "#8a3b12"


def draw_board(canvas: Canvas, picture: BoardPicture, room: Box) -> None:
    board, tiles = picture.board, {tile.laid.square: tile for tile in picture.tiles}
    # Triangles overlap their neighbours by half.
    step, height = (1, 1) if board.shape == "squares" else (0.5, TRIANGLE_HEIGHT)
    wide, high = 1 + (board.columns - 1) * step, board.rows * height
    side = min((room.width - MARGIN) / wide, (room.height - MARGIN) / high)
    left, top = room.left + MARGIN, room.top + (room.height + MARGIN - side * high) / 2
    draw_cell = _square if board.shape == "squares" else _triangle
    for row in range(board.rows):
        for column in range(board.columns):
            cell = Box(left + column * step * side, top + row * height * side, side, height * side)
            square = square_at(column, row)
            draw_cell(canvas, picture, square, cell, tiles.get(square))
            if row == 0:
                canvas.write(ascii_uppercase[column], Pen(14, MUTED), (cell.at(0.5, 0)[0], top - 12), "m")
            if column == 0:
                canvas.write(str(row + 1), Pen(14, MUTED), (left - 14, cell.at(0, 0.5)[1]), "m")


def _square(canvas: Canvas, picture: BoardPicture, square: Square, cell: Box, tile: ShownTile | None) -> None:
    side, board = cell.width, picture.board
    face, radius = cell.inset(side * 0.035), side * 0.13
    if tile:
        canvas.box(face, NEW_TILE_EDGE if tile.is_new else TILE_EDGE, radius)
        canvas.box(face.inset(2 if tile.is_new else 1), NEW_TILE if tile.is_new else TILE, radius * 0.8)
        _letter(canvas, tile, cell.at(0.5 if tile.worth is None else 0.45, 0.51), side * 0.56)
        if tile.worth is not None:
            canvas.write(str(tile.worth), Pen(side * 0.23, TILE_INK), cell.at(0.9, 0.77), "r")
    elif bonus := picture.bonuses.get(square):
        ground, ink = (IN_CLUSTERS if board.colours else BONUS_COLOURS)[bonus]
        canvas.box(face, ground, radius)
        if bonus == "flame":
            flame(canvas, cell.inset(side * 0.18), ink)
        elif square in board.stars:
            star(canvas, cell.inset(side * 0.18), ink)
        else:
            canvas.write(picture.marks[bonus], Pen(side * 0.36, ink, bold=True), cell.at(0.5, 0.5), "m")
    else:
        canvas.box(face, GROUNDS[board.colours.get(square)], radius)
        if square in board.stars:
            star(canvas, cell.inset(side * 0.18), ACCENT)


def _triangle(
    canvas: Canvas, picture: BoardPicture, square: Square, cell: Box, tile: ShownTile | None
) -> None:
    faces = picture.board.faces[square]
    tip, base = (0, 1) if faces == "up" else (1, 0)
    centre = (tip + 2 * base) / 3

    def fill(size: float, colour: str) -> None:
        corners = (0.5, tip), (0, base), (1, base)
        canvas.shape(
            (cell.at(0.5 + (x - 0.5) * size, centre + (y - centre) * size) for x, y in corners), colour
        )

    if tile:
        fill(0.98, NEW_TILE_EDGE if tile.is_new else TILE_EDGE)
        fill(0.85 if tile.is_new else 0.91, NEW_TILE if tile.is_new else TILE)
        # Nearer the row's middle than the triangle's, so that a word reads as a line.
        _letter(canvas, tile, cell.at(0.5, 0.1 + centre * 0.8), cell.width * 0.36)
    else:
        fill(0.93, GROUNDS[faces])


def _letter(canvas: Canvas, tile: ShownTile, centre: Point, size: float) -> None:
    face = tile_face(tile.laid.letter)
    pen = Pen(size, BLANK_INK if tile.laid.blank else TILE_INK, bold=not tile.laid.blank)
    fitting = size * min(1, 1.2 * size / max(1, pen.width_of(face)))
    canvas.write(face, pen._replace(size=fitting), centre, "m")
