"""A server's figures, for Prometheus."""

from aiohttp import web

from events.instant import MINUTE
from service.http.routing import Routes
from service.limits import Rate
from service.metrics import Metrics

ROUTES = Routes("Server", prefix="")
SCRAPES = Rate("requests for metrics", 1200, MINUTE)


@ROUTES.get("/metrics", rate=SCRAPES, media_type="text/plain", answer=str)
async def metrics(figures: Metrics) -> web.Response:
    """Move latency, ledger lag, overdue deadlines and watchers, over all of this server's workers."""
    text_format = {"Content-Type": "text/plain; version=0.0.4; charset=utf-8"}
    return web.Response(body=await figures.exposition(), headers=text_format)
