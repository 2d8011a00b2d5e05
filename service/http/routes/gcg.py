"""A finished crossword game as a GCG file."""

from aiohttp import web

from events.instant import MINUTE
from service.http.routing import Routes
from service.limits import Rate
from service.play.feature import Gameplay

ROUTES = Routes("Games")

EXPORTS = Rate("GCG exports", 1200, MINUTE)


@ROUTES.get("/games/{game}/record.gcg", rate=EXPORTS, media_type="text/plain", answer=str)
async def game_gcg(play: Gameplay, game: str) -> web.Response:
    """A crossword game in GCG, once it has ended. `vortejo rescore` reads it back."""
    saved_as = {"Content-Disposition": f'attachment; filename="{game}.gcg"'}
    return web.Response(text=await play.reader.gcg(game), content_type="text/plain", headers=saved_as)
