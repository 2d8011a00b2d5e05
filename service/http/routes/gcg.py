"""A finished crossword game as a GCG file."""

from aiohttp import web

from events.entry import read_entry
from events.instant import MINUTE
from projections.gcg.export import export
from projections.gcg.text import print_gcg
from service.http.routing import Routes
from service.limits import Rate
from service.play.views import names_in
from service.site import Site

ROUTES = Routes("Games")

EXPORTS = Rate("GCG exports", 1200, MINUTE)


@ROUTES.get("/games/{game}/record.gcg", rate=EXPORTS, media_type="text/plain", answer=str)
async def game_gcg(site: Site, game: str) -> web.Response:
    """A crossword game in GCG, once it has ended. `vortejo rescore` reads it back."""
    entries = await site.games.entries(game)
    names = await names_in(site.directory, site.games.fold(game, entries).state)
    transcript = export(site.signer.name, game, [read_entry(entry) for entry in entries], names)
    saved_as = {"Content-Disposition": f'attachment; filename="{game}.gcg"'}
    return web.Response(text=print_gcg(transcript), content_type="text/plain", headers=saved_as)
