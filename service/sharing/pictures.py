"""All that a picture shows, as a value. Whoever draws one gets nothing else, and so cannot show a secret."""

from hashlib import sha256
from typing import Literal, TypeAlias

import msgspec
from msgspec import Struct

from events.game import Bonus, Bonuses, LaidTile
from games.grid import Board

WIDTH, HEIGHT = 1200, 630  # what most sites show uncropped
MOST_ROWS = 7
EDITION = 1  # Raise it with any change to the drawing, so that no cache keeps the old one.


class ShownTile(Struct, frozen=True):
    laid: LaidTile
    worth: int | None
    is_new: bool


class SeatLine(Struct, frozen=True):
    name: str
    score: str
    state: Literal["waiting", "moving", "won", "out"]


class BoardPicture(Struct, frozen=True, kw_only=True):
    heading: str
    board: Board
    tiles: list[ShownTile]
    bonuses: Bonuses = {}
    marks: dict[Bonus, str] = {}  # what is written on each kind of bonus
    seats: list[SeatLine] = []
    caption: str


class TablePicture(Struct, frozen=True, kw_only=True):
    heading: str
    caption: str
    columns: list[str]
    rows: list[list[str]]  # each a place, a name, and then figures
    footnote: str = ""


Picture: TypeAlias = BoardPicture | TablePicture


def tag_of(shown: object) -> str:
    """Of a picture or a part of one. It changes with whatever that shows, such as a name."""
    return sha256(msgspec.json.encode((EDITION, shown))).hexdigest()[:16]
