"""What each player could have scored."""

from aiohttp import web

from events.instant import MINUTE
from projections.analysis_report import Analysis
from service.analysis import Analyst
from service.http.routing import Routes, address_of
from service.limits import Rate

ROUTES = Routes("Games")
ANALYSES = Rate("requests for analysis", 300, MINUTE)
WAIT_SECONDS = 120


@ROUTES.get("/games/{game}/analysis", rate=ANALYSES, seconds=WAIT_SECONDS, answer=Analysis)
async def game_analysis(analyst: Analyst, request: web.Request, game: str) -> web.Response:
    """Each turn of a game that has ended, beside the best plays that its rack had.

    The first request waits while the analysis is computed.
    """
    return web.Response(
        body=await analyst.as_json(game, address_of(request)), content_type="application/json"
    )
