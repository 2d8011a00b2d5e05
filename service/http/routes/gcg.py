"""A finished crossword game as a GCG file."""

from typing import Annotated, Literal

from aiohttp import web
from msgspec import Meta, Struct

from events.instant import MINUTE
from projections.gcg.doubled import doubled
from projections.gcg.text import print_gcg
from service.http.routing import Routes
from service.limits import Rate
from service.play.feature import Gameplay

ROUTES = Routes("Games")

EXPORTS = Rate("GCG exports", 1200, MINUTE)


class GcgEnding(Struct, frozen=True):
    ending: Annotated[
        Literal["as-played", "doubled"],
        Meta(description="`doubled` is the tournament convention, in an order that other programs read"),
    ] = "as-played"


@ROUTES.get("/games/{game}/record.gcg", rate=EXPORTS, media_type="text/plain", answer=str)
async def game_gcg(play: Gameplay, game: str, query: GcgEnding) -> web.Response:
    """A crossword game in GCG, once it has ended. `vortejo rescore` reads it back."""
    transcript = await play.reader.transcript(game)
    text = print_gcg(doubled(transcript) if query.ending == "doubled" else transcript)
    saved_as = {"Content-Disposition": f'attachment; filename="{game}.gcg"'}
    return web.Response(text=text, content_type="text/plain", headers=saved_as)
