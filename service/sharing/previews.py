"""What a site that previews links is told of a page, and what it is told of any page that has no more."""

from msgspec import Struct

from events.game import LaidTile
from games.grid import Board, square_at
from service.notices.catalogues import Language
from service.sharing.pictures import BoardPicture, ShownTile

SITE_NAME = "Vortejo"

_CROSSWORD = ("......L", "..W...U", "..O...D", "VORTEJO", "..D....", "..S....", ".......")


class Preview(Struct, frozen=True, kw_only=True):
    title: str
    description: str
    path: str | None  # Made from what was found, and never from the request, whose query may hold a secret.
    query: dict[str, int] = {}
    picture_path: str
    picture_query: dict[str, int] = {}
    shows: str = ""  # It changes with any name in the picture, so that sites which keep pictures ask again.


def site_preview(language: Language, path: str | None) -> Preview:
    about = language.phrases("sharing/previews")("site")
    return Preview(title=SITE_NAME, description=about, path=path, picture_path="/vortejo.png")


def site_picture(language: Language) -> BoardPicture:
    say = language.phrases("sharing/previews")
    tiles = [
        ShownTile(LaidTile(square_at(column, row), letter), None, is_new="." not in line)
        for row, line in enumerate(_CROSSWORD)
        for column, letter in enumerate(line)
        if letter != "."
    ]
    board = Board(len(_CROSSWORD[0]), len(_CROSSWORD), "squares")
    return BoardPicture(heading=say("welcome"), board=board, tiles=tiles, caption=say("site"))


def sentences(*parts: str) -> str:
    return " ".join(f"{part}." for part in parts if part)
