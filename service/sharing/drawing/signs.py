"""The small drawings: a star, a flame, and the site's emblem."""

import math

from service.sharing.drawing.canvas import ACCENT, Box, Canvas, Pen, Point

EMBLEM_SIDE = 44

_STAR = [
    (0.5 + reach * math.sin(math.pi * corner / 5), 0.54 - reach * math.cos(math.pi * corner / 5))
    for corner, reach in enumerate([0.5, 0.21] * 5)
]
_FLAME_FOOT = [
    (0.5 + 0.34 * math.cos(step / 8 * math.pi), 0.66 + 0.34 * math.sin(step / 8 * math.pi))
    for step in range(9)
]
_FLAME = [(0.18, 0.52), (0.3, 0.28), (0.41, 0.44), (0.5, 0), (0.62, 0.22), (0.8, 0.48), *_FLAME_FOOT]
_EMBLEM = ([(0.3, 0.44), (0.5, 0.8), (0.7, 0.44)], [(0.37, 0.3), (0.5, 0.18), (0.63, 0.3)])


def star(canvas: Canvas, box: Box, colour: str) -> None:
    canvas.shape((box.at(*corner) for corner in _STAR), colour)


def flame(canvas: Canvas, box: Box, colour: str) -> None:
    canvas.shape((box.at(*corner) for corner in _FLAME), colour)


def emblem(canvas: Canvas, top_left: Point) -> None:
    """With the site's name beside it."""
    box = Box(*top_left, EMBLEM_SIDE, EMBLEM_SIDE)
    canvas.box(box, ACCENT, 10)
    for line in _EMBLEM:
        canvas.stroke((box.at(*point) for point in line), "#fbefd0", 4)
    canvas.write("Vortejo", Pen(28, ACCENT, bold=True), box.at(1.3, 0.5))
