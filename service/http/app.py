"""Builds the aiohttp application, which starts and stops the features with itself."""

import re
from collections.abc import AsyncIterator

from aiohttp import web

from service.app import App
from service.bills import bill_tasks_and_threads
from service.database.connecting import primary_at
from service.http.confirming import confirming_refusals
from service.http.problems import problems
from service.http.routes import topics
from service.http.routing import API, APP
from service.http.timing import timing_moves
from service.http.turns import taking_turns
from service.limits import LARGEST_BODY
from service.site import Site

__all__ = ["create_app", "topics"]

_MOVES = API + "/games/{game}/actions"
# Tokens travel in a header and never in a cookie, so any site may call the API.
_HEADERS = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Expose-Headers": "Date, ETag, Preference-Applied, Retry-After",
    "X-Content-Type-Options": "nosniff",
}


def create_app(site: Site) -> web.Application:
    turns = [taking_turns(site.directory)] if site.limits.enabled else []
    primary = primary_at(site.settings.database_url)
    confirming = [confirming_refusals(site.pool, primary)] if primary.has_heirs else []
    app = web.Application(middlewares=[*turns, problems, *confirming], client_max_size=LARGEST_BODY)
    app[APP] = App(site)
    for topic in topics():
        for route in topic.routes:
            # By default aiohttp would not match a name or a word that holds a brace.
            path = re.sub(r"{(\w+)}", r"{\1:[^/]+}", route.path)
            serve = timing_moves(site.counters, route.serve) if route.path == _MOVES else route.serve
            app.router.add_route(route.method, path, serve)
            if route.method == "GET" and route.seconds is not None:
                app.router.add_route("HEAD", path, route.serve)
    app.cleanup_ctx.append(_running)
    app.on_response_prepare.append(_add_headers)
    app.on_shutdown.append(_disconnect)
    return app


async def _running(app: web.Application) -> AsyncIterator[None]:
    if app[APP].site.limits.enabled:
        bill_tasks_and_threads()
    await app[APP].start()
    yield
    await app[APP].stop()


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")


async def _disconnect(app: web.Application) -> None:
    await app[APP].disconnect()
