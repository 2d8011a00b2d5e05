"""Finds the tiles in a Xanado edition: JSON whose `bag` lists each letter with its score and count."""

import re
from collections.abc import Iterator

import msgspec

from dictionaries.rows import Row
from dictionaries.tile_columns import BadTileFile, TileTable, column_named

_JSON = re.compile(r'\A\s*(\{\s*["}]|\[\s*[{"])|"bag"\s*:')
_JAVASCRIPT = re.compile(r"\{\s*letter\s*:")
_COMMENT_LINE = re.compile(r"^[ \t]*(#|//|```).*", re.MULTILINE)

_Tile = dict[str, str | int | float | bool | None]


def is_edition(text: str) -> bool:
    """Whether the text is JSON or JavaScript, and so no table."""
    code = _COMMENT_LINE.sub("", text)
    return bool(_JSON.search(code) or _JAVASCRIPT.search(code))


def edition_table(text: str) -> TileTable:
    """Read a whole edition, or its bag alone."""
    if _JAVASCRIPT.search(text):
        raise BadTileFile("it is JavaScript, as Xanado's editions once were; use the edition's .json file")
    data = _COMMENT_LINE.sub("", text).encode()
    try:
        whole = msgspec.json.decode(data, type=dict[str, msgspec.Raw] | list[msgspec.Raw])
        tiles = list(_tiles(data, _bag(whole)))
    except msgspec.ValidationError:
        raise BadTileFile(
            'it is JSON, but has no "bag" that lists tiles as {"letter": "A", "score": 1, "count": 9}'
        ) from None
    except msgspec.DecodeError as error:
        raise BadTileFile(_why_malformed(data, error)) from None
    except RecursionError:
        raise BadTileFile("its JSON is nested too deeply") from None
    remarks = ["Tiles read as a Xanado edition. Its board, rack size and bonuses are not used."]
    for row, cells in tiles:
        if not cells.get("letter", "").strip():
            cells.setdefault("value", "0")
            if "count" not in cells:
                cells["count"] = "0"
                remarks.append(f"The blank in line {row.line} has no count, so there is none, as in Xanado.")
    return TileTable(tiles, tuple(remarks))


def _bag(whole: dict[str, msgspec.Raw] | list[msgspec.Raw]) -> list[msgspec.Raw]:
    if isinstance(whole, list):
        return whole
    return msgspec.json.decode(whole.get("bag", b"null"), type=list[msgspec.Raw])


def _tiles(data: bytes, bag: list[msgspec.Raw]) -> Iterator[tuple[Row, dict[str, str]]]:
    at, line = 0, 1
    for written in map(bytes, bag):
        start = data.index(written, at)
        at, line = start + 1, line + data.count(b"\n", at, start)
        tile = msgspec.json.decode(written, type=_Tile)
        row = Row(line, msgspec.json.encode(tile).decode())
        named = [(column_named(key), str(cell)) for key, cell in tile.items() if cell is not None]
        cells = [(column, cell) for column, cell in named if column]
        if not cells or len(dict(cells)) < len(cells):
            raise BadTileFile('a tile must give its "letter", "score" and "count", each once', row)
        yield row, dict(cells)


def _why_malformed(data: bytes, error: msgspec.DecodeError) -> str:
    if found := re.fullmatch(r"JSON is malformed: (.*) \(byte (\d+)\)", str(error)):
        line = data.count(b"\n", 0, int(found[2])) + 1
        return f"its JSON is malformed in line {line}: {found[1]}"
    return "its JSON is cut off"
