"""A sheet to draw shapes and text on, in the colours of the web client's light theme."""

import io
from bisect import bisect
from collections.abc import Iterable
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw

from service.sharing.drawing.lettering import as_drawn, font, writable
from service.sharing.pictures import HEIGHT, WIDTH

FINENESS = 2  # Pillow leaves edges jagged, so we draw this much larger and then shrink.

PAPER, CARD, LINE = "#f7f4ed", "#fffefb", "#e0dbcd"
INK, MUTED, ACCENT, ACCENT_WASH = "#22261f", "#5e6259", "#1d6b4c", "#e2efe5"

Point = tuple[float, float]


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    def at(self, across: float, down: float) -> Point:
        """By parts of its width and height."""
        return self.left + across * self.width, self.top + down * self.height

    def inset(self, by: float) -> "Box":
        return Box(self.left + by, self.top + by, self.width - 2 * by, self.height - 2 * by)


class Pen(NamedTuple):
    size: float
    colour: str = INK
    bold: bool = False

    def width_of(self, line: str) -> float:
        return font(round(self.size * FINENESS), bold=self.bold).getlength(as_drawn(line)) / FINENESS

    def shortened(self, line: str, width: float) -> str:
        if self.width_of(line) <= width:
            return line
        kept = bisect(range(1, len(line)), width, key=lambda end: self.width_of(line[:end] + "…"))
        return line[:kept].rstrip() + "…"

    def wrapped(self, text: str, width: float, most: int) -> list[str]:
        """The last line has all that is left, however long."""
        lines: list[str] = []
        for word in writable(text).split():
            if lines and (len(lines) == most or self.width_of(f"{lines[-1]} {word}") <= width):
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return lines


class Canvas:
    def __init__(self) -> None:
        self._image = Image.new("RGB", (WIDTH * FINENESS, HEIGHT * FINENESS), PAPER)
        self._draw = ImageDraw.Draw(self._image)

    def box(self, box: Box, colour: str, radius: float) -> None:
        self._draw.rounded_rectangle(_fine([box.at(0, 0), box.at(1, 1)]), round(radius * FINENESS), colour)

    def shape(self, corners: Iterable[Point], colour: str) -> None:
        self._draw.polygon(_fine(corners), colour)

    def stroke(self, points: Iterable[Point], colour: str, width: float) -> None:
        self._draw.line(_fine(points), colour, round(width * FINENESS), joint="curve")

    def write(
        self, text: str, pen: Pen, at: Point, side: Literal["l", "m", "r"] = "l", width: float = WIDTH
    ) -> None:
        """`at` is the left, middle or right of the line, halfway up. What is wider than `width` is cut."""
        line = as_drawn(pen.shortened(writable(text), width))
        face = font(round(pen.size * FINENESS), bold=pen.bold)
        self._draw.text(_fine([at])[0], line, pen.colour, face, anchor=f"{side}m")

    def png(self) -> bytes:
        file = io.BytesIO()
        self._image.reduce(FINENESS).save(file, "PNG", compress_level=3)
        return file.getvalue()


def _fine(points: Iterable[Point]) -> list[tuple[int, int]]:
    return [(round(x * FINENESS), round(y * FINENESS)) for x, y in points]
