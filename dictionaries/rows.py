"""Splits a typed or exported table into rows, and a row into cells."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

import msgspec

SEPARATORS = "\t;,|"
QUOTES = "\"'“”„‘’«»`"

# Comments, a spreadsheet's note of its separator, empty rows, code fences and ruled lines.
_NO_CONTENT = re.compile(r"""#|//|"#|```|sep=.$|[-=_+:|,;"\s\[\]]*$""")
_QUOTED = re.compile(r'"[^"]*"')
_SEPARATOR = re.compile(f"[{SEPARATORS}]")
_OPEN_QUOTE = re.compile(f'[{SEPARATORS}]"(?:[^"]|"")*$')
_MOST_LINES_IN_A_CELL = 50
_LONGEST_ROW = 10_000  # What lies beyond can only be a note.


class Row(msgspec.Struct, frozen=True, gc=False):
    """`line` counts from 1, as an editor does. `usual` is the separator of its table, if that is known."""

    line: int
    text: str
    usual: str | None = None

    @property
    def separator(self) -> str | None:
        """What divides the cells, or None if only spaces do. A comma is the likeliest to be mere text."""
        found = _SEPARATOR.findall(_QUOTED.sub("", self.text))
        return self.usual if self.usual in found else min(found, key=SEPARATORS.index, default=None)

    def divided_by(self, separator: str | None) -> "Row":
        """As a row of a table in which any other separator is mere text."""
        return Row(self.line, self.text, separator) if separator else self

    @property
    def cells(self) -> list[str]:
        """The cells without quotes or padding. Empty ones keep their place."""
        if self.separator is None:
            cells = re.findall(r'"[^"]*"|\S+', self.text)
        else:
            cells = next(csv.reader([self.text], delimiter=self.separator, skipinitialspace=True))
        return [cell.strip().strip(QUOTES).strip() for cell in cells]


def rows(text: str) -> Iterator[Row]:
    """The rows that hold something. A quoted cell that runs over several lines stays in its row."""
    lines = text.split("\n")
    numbered = enumerate(lines, 1)
    for number, line in numbered:
        if line.isalpha():
            yield Row(number, line[:_LONGEST_ROW])
        elif not _NO_CONTENT.match(line.strip()):
            if line.count('"') % 2 and _OPEN_QUOTE.search(line[:_LONGEST_ROW]):
                rest = islice(numbered, _lines_to_closing_quote(lines, number))
                line = " ".join([line, *(more for _, more in rest)])
            yield Row(number, line[:_LONGEST_ROW])


def excerpt(text: str, most: int = 40) -> str:
    """Part of a file, quoted for a message."""
    text = text.strip().replace("\t", " ")
    return f"“{printable(text[:most])}{'…' if len(text) > most else ''}”"


def printable(text: str) -> str:
    """The text with each control character spelled out, so that a terminal cannot obey it."""
    if text.isprintable():
        return text
    return "".join(sign if sign.isprintable() else ascii(sign)[1:-1] for sign in text)


def _lines_to_closing_quote(lines: list[str], start: int) -> int:
    following = enumerate(lines[start : start + _MOST_LINES_IN_A_CELL], 1)
    return next((count for count, line in following if line.count('"') % 2), 0)
