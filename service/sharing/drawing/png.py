"""Lays out a whole picture: a board with its players beside it, or a table."""

from typing import assert_never

from service.sharing.drawing.board import draw_board
from service.sharing.drawing.canvas import ACCENT, ACCENT_WASH, CARD, INK, LINE, MUTED, Box, Canvas, Pen
from service.sharing.drawing.signs import EMBLEM_SIDE, emblem, star
from service.sharing.pictures import MOST_ROWS, BoardPicture, Picture, SeatLine, TablePicture

HEADING, CAPTION = Pen(44, bold=True), Pen(29, MUTED)
CAPTION_LINE = 40
BOARD = Box(20, 14, 596, 596)
SEATS = Box(656, 108, 504, 320)
SEAT_HEIGHT = 88
TABLE = Box(48, 156, 1104, 400)
FIGURE_WIDTH = 160
FOOT = 566


def png_of(picture: Picture) -> bytes:
    canvas = Canvas()
    match picture:
        case BoardPicture():
            _game(canvas, picture)
        case TablePicture():
            _table(canvas, picture)
        case _:
            assert_never(picture)
    return canvas.png()


def _game(canvas: Canvas, picture: BoardPicture) -> None:
    draw_board(canvas, picture, BOARD)
    left, top, width, height = SEATS
    canvas.write(picture.heading, HEADING, (left, 62), width=width)
    each = min(SEAT_HEIGHT, height / max(1, len(picture.seats)))
    for number, seat in enumerate(picture.seats):
        _seat(canvas, seat, Box(left, top + number * each, width, each * 0.88))
    below = top + each * len(picture.seats)
    for number, line in enumerate(CAPTION.wrapped(picture.caption, width, int(FOOT - below) // CAPTION_LINE)):
        canvas.write(line, CAPTION, (left, below + (number + 0.6) * CAPTION_LINE), width=width)
    emblem(canvas, (left, FOOT))


def _seat(canvas: Canvas, seat: SeatLine, box: Box) -> None:
    is_marked = seat.state in ("moving", "won")
    canvas.box(box, ACCENT if is_marked else LINE, 12)
    canvas.box(box.inset(2), ACCENT_WASH if is_marked else CARD, 10)
    size, ink = min(30, box.height * 0.6), MUTED if seat.state == "out" else INK
    figures = Pen(size * 1.25, ink, bold=True)
    (left, middle), right = box.at(0.04, 0.5), box.at(0.96, 0)[0]
    if seat.state == "won":
        star(canvas, Box(left, middle - size / 2, size, size), ACCENT)
        left += size * 1.3
    canvas.write(seat.score, figures, (right, middle), "r")
    room = right - left - figures.width_of(f" {seat.score}")
    canvas.write(seat.name, Pen(size, ink), (left, middle), width=room)


def _table(canvas: Canvas, picture: TablePicture) -> None:
    left, top, width, height = TABLE
    canvas.write(picture.heading, HEADING, (left, 62), width=width)
    canvas.write(picture.caption, CAPTION, (left, 118), width=width)
    canvas.box(TABLE, LINE, 14)
    canvas.box(TABLE.inset(2), CARD, 12)
    titles = Box(left, top, width, height / (MOST_ROWS + 1))
    _row(canvas, picture.columns, titles, Pen(21, MUTED))
    each = (height - titles.height) / max(3, len(picture.rows))
    for number, cells in enumerate(picture.rows):
        row = Box(left, top + titles.height + number * each, width, each)
        canvas.stroke([row.at(0, 0), row.at(1, 0)], LINE, 1.5)
        _row(canvas, cells, row, Pen(min(34, each * 0.54), bold=cells[0] == "1"))
    emblem(canvas, (left, FOOT + 4))
    canvas.write(picture.footnote, CAPTION, (left + width, FOOT + 4 + EMBLEM_SIDE / 2), "r", width=800)


def _row(canvas: Canvas, cells: list[str], row: Box, pen: Pen) -> None:
    place, name, *figures = cells
    (left, middle), right = row.at(0.025, 0.5), row.at(0.975, 0)[0]
    canvas.write(place, pen, (left, middle))
    left += 72 if place else 0
    canvas.write(name, pen, (left, middle), width=right - left - FIGURE_WIDTH * len(figures))
    for number, figure in enumerate(reversed(figures)):
        canvas.write(figure, pen, (right - number * FIGURE_WIDTH, middle), "r", width=FIGURE_WIDTH - 8)
