"""Bots play for as long as the server runs. They are seated by `POST /games`, so there is no route here."""

from collections.abc import AsyncIterator

from aiohttp import web

from service.bots.seated import Bots
from service.http.routing import SITE, Routes

ROUTES = Routes("Games")
BOTS = web.AppKey("bots", Bots)


@ROUTES.lifespan
async def run_bots(app: web.Application) -> AsyncIterator[None]:
    app[BOTS] = Bots(app[SITE])
    app[BOTS].start()
    yield
    await app[BOTS].crew.close()
