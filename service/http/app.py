"""Builds the aiohttp application from the modules in `service.routes`."""

import importlib
import pkgutil
import re
from collections.abc import AsyncIterator
from functools import cache

from aiohttp import web

from service import routes
from service.http.limits import LARGEST_BODY
from service.http.problems import problems
from service.http.routing import API, SITE, Routes
from service.site import Site

_MOVES = API + "/games/{game}/actions"
# Tokens travel in a header and never in a cookie, so any site may call the API.
_HEADERS = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Expose-Headers": "Date, ETag, Retry-After",
    "X-Content-Type-Options": "nosniff",
}


@cache
def topics() -> tuple[Routes, ...]:
    names = sorted(module.name for module in pkgutil.iter_modules(routes.__path__))
    return tuple(importlib.import_module(f"{routes.__name__}.{name}").ROUTES for name in names)


def create_app(site: Site) -> web.Application:
    app = web.Application(middlewares=[problems], client_max_size=LARGEST_BODY)
    app[SITE] = site
    for topic in topics():
        app.cleanup_ctx.extend(topic.lifespans)
        for route in topic.routes:
            # By default aiohttp would not match a name or a word that holds a brace.
            path = re.sub(r"{(\w+)}", r"{\1:[^/]+}", route.path)
            serve = site.tally.timing_moves(route.serve) if route.path == _MOVES else route.serve
            app.router.add_route(route.method, path, serve)
            if route.method == "GET" and route.seconds is not None:
                app.router.add_route("HEAD", path, route.serve)
    app.cleanup_ctx.append(_running)
    app.on_response_prepare.append(_add_headers)
    app.on_shutdown.append(_close_sockets)
    return app


async def _running(app: web.Application) -> AsyncIterator[None]:
    await app[SITE].start()
    yield
    await app[SITE].jobs.stop()


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")


async def _close_sockets(app: web.Application) -> None:
    await app[SITE].watchers.close()
