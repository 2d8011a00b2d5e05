"""A game's board as a picture."""

from typing import Annotated

from aiohttp import web
from msgspec import Meta

from service.http.pictures import PICTURES, InLanguage, picture_response
from service.http.routing import Routes
from service.sharing.feature import Sharing

ROUTES = Routes("Games")


class PictureAt(InLanguage, frozen=True):
    seq: Annotated[int, Meta(ge=1)] | None = None


@ROUTES.get("/games/{game}/board.png", rate=PICTURES, media_type="image/png")
async def board_picture(sharing: Sharing, request: web.Request, game: str, query: PictureAt) -> web.Response:
    """The board and the scores as a spectator saw them, now or after event `seq`.

    It never shows a rack, the pool or a bonus that was still hidden. It is also served without `/api/v1`.
    """
    picture = await sharing.games.picture(game, query.seq, query.language)
    return await picture_response(sharing.studio, request, picture)
