"""A server's figures, for Prometheus."""

import asyncio
from collections.abc import AsyncIterator

from aiohttp import web

from events.instant import MINUTE
from service.http.limits import Rate
from service.http.routing import SITE, Routes
from service.process.metrics import exposition
from service.process.tally import Cell
from service.site import Site

ROUTES = Routes("Server", prefix="")
SCRAPES = Rate("requests for metrics", 1200, MINUTE)
SHARE_SECONDS = 0.25


@ROUTES.lifespan
async def count_this_worker(app: web.Application) -> AsyncIterator[None]:
    site = app[SITE]
    site.tally.own[Cell.STARTS] += 1
    if site.tally.workers > 1:
        site.jobs.spawn(_share_watchers(site))
    yield


@ROUTES.get("/metrics", rate=SCRAPES, media_type="text/plain", answer=str)
async def metrics(site: Site) -> web.Response:
    """Move latency, ledger lag, overdue deadlines and watchers, over all of this server's workers."""
    text_format = {"Content-Type": "text/plain; version=0.0.4; charset=utf-8"}
    return web.Response(body=await exposition(site), headers=text_format)


async def _share_watchers(site: Site) -> None:
    while True:
        site.tally.own[Cell.WATCHERS] = site.watchers.count
        await asyncio.sleep(SHARE_SECONDS)
