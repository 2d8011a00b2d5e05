"""Recognises the headerless tables in which Quackle, Macondo, MAGPIE and wolges keep their tiles."""

import re
from collections import Counter
from collections.abc import Iterable

import msgspec

from dictionaries.rows import Row

_NUMBER = r"[-+]?\d[\d.,Ee+]*"
_LETTER = r"[^\d\s]\S*"
_NUMBERS = f"{_NUMBER} {_NUMBER} (?P<vowel>{_NUMBER})"
_ZERO_OR_ONE = re.compile(r"[01]([.,]0+)?")
_COMMENT = re.compile(r"\s(#|//).*")


class Layout(msgspec.Struct, frozen=True):
    """`shape` fits a letter's cells, joined by spaces. `columns` names them in order."""

    name: str
    shape: str
    columns: tuple[str, ...]

    def match(self, row: Row) -> re.Match[str] | None:
        return re.fullmatch(self.shape, " ".join(filled_cells(row)))

    def is_typical(self, row: Row) -> bool:
        """A published file may have a slip in its column for vowels, which does no harm."""
        found = self.match(row)
        return bool(found and _ZERO_OR_ONE.fullmatch(found["vowel"]))


MACONDO = Layout("a Macondo letter distribution", rf"\S+ {_NUMBERS}", ("letter", "count", "value", "vowel"))
QUACKLE = Layout(
    "a Quackle alphabet", rf"\S+ {_LETTER} {_NUMBERS}", ("letter", "small", "value", "count", "vowel")
)
# A line may end with the letter's two full-width forms.
MAGPIE = Layout(
    "a MAGPIE letter distribution",
    rf"{QUACKLE.shape}( {_LETTER} {_LETTER})?",
    ("letter", "small", "count", "value", "vowel"),
)
# A line ends with two counted lists of other ways to type the letter.
WOLGES = Layout(
    "a wolges alphabet",
    rf"\S+ \S+ {_NUMBERS} {_NUMBER}( \S+)+",
    ("letter", "small", "count", "value", "vowel", "aliases"),
)


def layouts_of(table: Iterable[Row]) -> list[Layout]:
    """The layouts that most rows fit. Quackle's and MAGPIE's differ only in how they give the blank."""
    table = list(table)
    letters = [row for row in table if not quackle_blank(row)]
    fitting = Counter(
        layout for row in letters for layout in (MACONDO, QUACKLE, MAGPIE, WOLGES) if layout.is_typical(row)
    )
    found = [layout for layout, count in fitting.items() if 2 * count > max(len(letters), 2)]
    if QUACKLE in found and len(letters) < len(table):
        return [QUACKLE]
    if QUACKLE in found and any(filled_cells(row)[:2] == ["?", "?"] for row in table):
        return [MAGPIE]
    return found


def quackle_blank(row: Row) -> dict[str, str] | None:
    """The cells by column, if this is Quackle's line for the blank, which is shorter than its others."""
    match filled_cells(row):
        case [name, value, count] if name.lower().startswith("blank"):
            return {"letter": "blank", "value": value, "count": count}
        case _:
            return None


def filled_cells(row: Row) -> list[str]:
    """Tabs and spaces are mixed freely in these files."""
    return " ".join(without_comment(row).cells).split()


def without_comment(row: Row) -> Row:
    return Row(row.line, _COMMENT.sub("", row.text), row.usual)
