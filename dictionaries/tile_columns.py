"""Finds the rows of a tile file that hold tiles, and which cell of each is which."""

import re
from collections.abc import Iterator

from dictionaries.rows import Row, excerpt, rows

USUAL_ORDER = ("letter", "count", "value", "faces")

# In order of precedence: "letter value" is a value, and "number of tiles" a count.
HEADINGS = {
    "faces": "faces face facing direction orientation direkto",
    "value": "value values points point pts score worth valoro poentoj wert punkte valeur valor puntos",
    "count": "count counts number quantity qty amount copies frequency freq distribution "
    "kvanto nombro anzahl nombre cantidad",
    "letter": "letter letters tile character char symbol litero buchstabe lettre letra",
}

_TOTAL = re.compile(r"\W*(totals?|sum|sumo)\b", re.IGNORECASE)
_COMMENTED_HEADER = re.compile(r"^[ \t]*(?:#+|//)(.*)", re.MULTILINE)
_COMMENT = re.compile(r"\s(#|//).*")
# "9 x", "× 9" and "1 point" are bare numbers.
_UNIT = re.compile(
    r"(?<=\d)\s*([x×]|pts?|points?|tiles?)(?!\w)|(?<=[\s,;])[x×]\s*(?=\d+\W+\d)|×", re.IGNORECASE
)


class BadTileFile(ValueError):
    """The tile file cannot be used. The message names the cause, and the line if there is one."""

    def __init__(self, cause: str, row: Row | None = None) -> None:
        super().__init__(f"line {row.line}, {excerpt(row.text)}: {cause}" if row else cause)


def tile_rows(text: str) -> Iterator[tuple[Row, dict[str, str]]]:
    """Each tile's row with its cells by column. Titles, the header and a total are passed over."""
    header: list[str | None] | None = None
    title: Row | None = None
    separator: str | None = None
    begun = False
    for row in rows(_COMMENTED_HEADER.sub(_uncomment, text)):
        if found := _header(row):
            header, separator = found, row.separator
        elif not begun and not header and not _looks_like_a_tile(row):
            title = row
        elif not _TOTAL.match(row.text):
            if not begun and not header and title:
                _refuse_unknown_header(title, row)
            begun = True
            yield row, _under(header, row.divided_by(separator)) if header else _in_usual_order(row)


def _uncomment(comment: re.Match[str]) -> str:
    """A comment that is nothing but the columns' names is the header."""
    names = re.findall(r"\w+", comment[1])
    return comment[1] if len(names) >= 3 and all(map(_column, names)) else comment[0]


def _header(row: Row) -> list[str | None] | None:
    if any(cell[:1].isdigit() for cell in row.cells):
        return None
    columns = [_column(cell) for cell in row.cells]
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


def _column(heading: str) -> str | None:
    words = set(re.findall(r"[^\W_]+", heading.lower()))
    return next((column for column, names in HEADINGS.items() if words & set(names.split())), None)


def _looks_like_a_tile(row: Row) -> bool:
    """Generous, so that a mistyped first tile is refused and not passed over as a title."""
    parts = _parts(row)
    numbers = [bool(re.fullmatch(r"[-+]?\d{1,3}([.,]\d+)?", part)) for part in parts]
    return sum(numbers) >= 2 or (any(numbers[:3]) and len(parts[0]) == 1 and len(parts) <= 3)


def _refuse_unknown_header(title: Row, first: Row) -> None:
    headings = [cell for cell in title.cells if cell]
    aligned = title.separator == first.separator and len(headings) == len(_parts(first))
    if aligned and (title.separator or any(_column(cell) in ("count", "value") for cell in headings)):
        raise BadTileFile("name the columns letter, count and value, so that their order is certain", title)


def _bare(row: Row) -> Row:
    return Row(row.line, _UNIT.sub("", _COMMENT.sub("", row.text)), row.usual)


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
    if len(parts) > len(USUAL_ORDER):
        raise BadTileFile("write one tile a line, as LETTER COUNT VALUE, or add a header", row)
    return dict(zip(USUAL_ORDER, parts, strict=False))
