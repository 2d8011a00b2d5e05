"""What each player could have scored."""

from collections.abc import AsyncIterator

import msgspec
from aiohttp import web

from events.instant import MINUTE
from projections.analysis_report import Analysis
from service.bots.analyst import Analyst
from service.http.limits import Rate
from service.http.routing import SITE, Routes, address_of

ROUTES = Routes("Games")
ANALYST = web.AppKey("analyst", Analyst)
ANALYSES = Rate("requests for analysis", 300, MINUTE)
WAIT_SECONDS = 120


@ROUTES.lifespan
async def run_analyst(app: web.Application) -> AsyncIterator[None]:
    app[ANALYST] = Analyst(app[SITE])
    yield
    await app[ANALYST].crew.close()


@ROUTES.get("/games/{game}/analysis", rate=ANALYSES, seconds=WAIT_SECONDS, answer=Analysis)
async def game_analysis(request: web.Request, game: str) -> web.Response:
    """Each turn of a game that has ended, beside the best plays that its rack had.

    The first request waits while the analysis is computed.
    """
    body = await request.app[ANALYST].analysis(game, address_of(request))
    return web.Response(body=body, content_type="application/json")


async def analysis_of(request: web.Request, game: str) -> Analysis:
    """For other routes. It may wait for seconds, and raises a refusal if there can be no analysis now."""
    return msgspec.json.decode(await request.app[ANALYST].analysis(game, address_of(request)), type=Analysis)
