"""Finds the rows of a tile file that hold tiles, and which cell of each is which."""

import re
from collections.abc import Iterable, Iterator

import msgspec

from dictionaries.rows import Row, excerpt, rows
from dictionaries.tile_layouts import (
    QUACKLE,
    Layout,
    filled_cells,
    layouts_of,
    quackle_blank,
    without_comment,
)

USUAL_ORDER = ("letter", "count", "value", "faces")
SAMPLE_ROWS = 200  # More than any tile set has.

# In order of precedence: "letter value" is a value, and "number of tiles" a count.
HEADINGS = {
    "faces": "faces face facing direction orientation direkto",
    "value": "value values points point pts score worth valoro poentoj wert punkte valeur valor puntos",
    "count": "count counts number quantity qty amount copies frequency freq distribution "
    "kvanto nombro anzahl nombre cantidad",
    "letter": "letter letters tile character char symbol litero buchstabe lettre letra",
}
UNUSED_HEADINGS = {"blank", "small", "lower", "lowercase", "vowel", "is_vowel"}

_ADD_HEADER = "Add a header, such as: letter small count value vowel"
_TOTAL = re.compile(r"\W*(totals?|sum|sumo)\b", re.IGNORECASE)
_COMMENTED_HEADER = re.compile(r"^[ \t]*(?:#+|//)(.*)", re.MULTILINE)
# A column of small letters has an x that is no unit.
_SMALL_X = re.compile(r"\W*X\W+x(\W+\d+){3}", re.IGNORECASE)
# "9 x", "× 9" and "1 point" are bare numbers.
_UNIT = re.compile(
    r"(?<=\d)\s*([x×]|pts?|points?|tiles?)(?!\w)|(?<=[\s,;])[x×]\s*(?=\d+\W+\d)|×", re.IGNORECASE
)


class BadTileFile(ValueError):
    """The tile file cannot be used. The message names the cause, and the line if there is one."""

    def __init__(self, cause: str, row: Row | None = None) -> None:
        super().__init__(f"line {row.line}, {excerpt(row.text)}: {cause}" if row else cause)


class TileTable(msgspec.Struct, frozen=True):
    """Each tile's row with its cells by column, and sentences on how the file was understood."""

    tiles: Iterable[tuple[Row, dict[str, str]]]
    remarks: tuple[str, ...] = ()


def tile_table(text: str) -> TileTable:
    """Titles, the header and a total are passed over."""
    table = list(rows(_COMMENTED_HEADER.sub(_uncomment, text)))
    sample = table[:SAMPLE_ROWS]
    layouts = layouts_of(row for row in sample if _looks_like_a_tile(row) and not _TOTAL.match(row.text))
    is_published = len(layouts) == 1 and (layouts == [QUACKLE] or not any(map(_header, sample)))
    remarks = (f"Tiles read as {layouts[0].name}.",) if is_published else ()
    return TileTable(_tiles(table, layouts), remarks)


def tile_rows(text: str) -> Iterator[tuple[Row, dict[str, str]]]:
    return iter(tile_table(text).tiles)


def column_named(heading: str) -> str | None:
    words = set(re.findall(r"[^\W_]+", heading.lower()))
    return next((column for column, names in HEADINGS.items() if words & set(names.split())), None)


def _tiles(table: list[Row], layouts: list[Layout]) -> Iterator[tuple[Row, dict[str, str]]]:
    header: list[str | None] | None = None
    title: Row | None = None
    separator: str | None = None
    begun = False
    for row in table:
        if found := _header(row):
            header, separator = found, row.separator
        elif not begun and not header and not _looks_like_a_tile(row):
            title = row
        elif not _TOTAL.match(row.text):
            if not begun and not header and title:
                _refuse_unknown_header(title, row)
            begun = True
            if layouts == [QUACKLE] and (blank := quackle_blank(row)):
                yield row, blank
            elif header:
                yield row, _under(header, row.divided_by(separator))
            else:
                yield row, _as_published(layouts, row) if layouts else _in_usual_order(row)


def _uncomment(comment: re.Match[str]) -> str:
    """A comment that is nothing but the columns' names is the header."""
    names = re.findall(r"\w+", comment[1])
    columns = [column_named(name) for name in names if name.lower() not in UNUSED_HEADINGS]
    return comment[1] if len(columns) >= 3 and all(columns) else comment[0]


def _header(row: Row) -> list[str | None] | None:
    if any(cell[:1].isdigit() for cell in row.cells):
        return None
    columns = [column_named(cell) for cell in row.cells]
    if "count" not in columns and "value" not in columns:
        return None
    for missing in ("letter", "count"):
        # "Tiles" heads either of these, and the letters' column is sometimes left without a heading.
        spare = [at for at, cell in enumerate(row.cells) if cell.lower() == "tiles" and not columns[at]]
        spare += [0] if missing == "letter" and not columns[0] else []
        if missing not in columns and spare:
            columns[spare[0]] = missing
    named = [column for column in columns if column]
    if {"letter", "count", "value"} <= set(named) and len(named) == len(set(named)):
        return columns
    if "count" in named and "value" in named and row.separator:
        raise BadTileFile("the header must name the columns letter, count and value, each once", row)
    return None


def _looks_like_a_tile(row: Row) -> bool:
    """Generous, so that a mistyped first tile is refused and not passed over as a title."""
    parts = _parts(row)
    numbers = [bool(re.fullmatch(r"[-+]?\d{1,3}([.,]\d+)?", part)) for part in parts]
    return sum(numbers) >= 2 or (any(numbers[:3]) and len(parts[0]) == 1 and len(parts) <= 3)


def _refuse_unknown_header(title: Row, first: Row) -> None:
    headings = [cell for cell in title.cells if cell]
    aligned = title.separator == first.separator and len(headings) == len(_parts(first))
    if aligned and (title.separator or any(column_named(cell) in ("count", "value") for cell in headings)):
        raise BadTileFile("name the columns letter, count and value, so that their order is certain", title)


def _bare(row: Row) -> Row:
    text = without_comment(row).text
    return Row(row.line, text if _SMALL_X.match(text) else _UNIT.sub("", text), row.usual)


def _parts(row: Row) -> list[str]:
    """The filled cells, however the separators are mixed."""
    pieces = (piece for cell in _bare(row).cells for piece in re.split(r"[\s:=]+|,(?!0+$)", cell))
    return [bare for piece in pieces if (bare := piece.strip("()")) not in ("", "-", "–")]


def _under(header: list[str | None], row: Row) -> dict[str, str]:
    cells = _bare(row).cells
    if len(cells) != len(header) and any(cells[len(header) :]):
        cells = _parts(row)  # Runs of tabs line columns up, and make empty cells that mean nothing.
    if any(cells[len(header) :]):
        raise BadTileFile("it has more cells than the header", row)
    return {column: cell for column, cell in zip(header, cells, strict=False) if column}


def _in_usual_order(row: Row) -> dict[str, str]:
    parts = _parts(row)
    if len(parts) == 2 and parts[0].isdigit() and parts[1] == "0":
        parts.insert(0, "")  # The blank, shown by an empty cell.
    if len(parts) > 3 and parts[0].lower() == parts[1].lower() and not parts[0].isdigit():
        raise BadTileFile(f"the letter is given twice, and the other columns are unclear. {_ADD_HEADER}", row)
    if len(parts) > len(USUAL_ORDER):
        raise BadTileFile("write one tile a line, as LETTER COUNT VALUE, or add a header", row)
    return dict(zip(USUAL_ORDER, parts, strict=False))


def _as_published(layouts: list[Layout], row: Row) -> dict[str, str]:
    layout, *others = layouts
    if others:
        raise BadTileFile(
            "Quackle gives the value before the count and MAGPIE after it, and there is no line for the "
            f"blank to show which this is. {_ADD_HEADER}",
            row,
        )
    if not layout.match(row):
        form = " ".join(layout.columns).upper()
        raise BadTileFile(f"a cell is missing, extra or not a number: a line of {layout.name} is {form}", row)
    cells = dict(zip(layout.columns, filled_cells(row), strict=False))
    if layout is QUACKLE and cells["letter"] == "*":
        raise BadTileFile("“*” is not Quackle's blank, and only letters and blanks can be tiles", row)
    return cells
