"""What a server says about itself."""

from functools import cache
from typing import Any, Literal

from msgspec import Struct

from service.http.openapi import describe
from service.http.routes import topics
from service.http.routing import Routes
from service.uptime import Uptime

ROUTES = Routes("Server", prefix="")


class Health(Struct, frozen=True):
    status: Literal["ok"]


@ROUTES.get("/healthz", seconds=2)
async def health(uptime: Uptime) -> Health:
    """200 while the server can reach a database that takes writes and acts on deadlines, and else 503."""
    await uptime.require_up()
    return Health("ok")


@ROUTES.get("/openapi.json")
async def openapi() -> dict[str, Any]:
    """This document."""
    return _document()


@cache
def _document() -> dict[str, Any]:
    return describe(topics())
