"""Declares routes. A handler's signature is the one source for what it reads and for the OpenAPI document.

A handler asks for what it needs by naming its parameters:

    a feature       by its type, under any name: `analyst: Analyst`
    request         aiohttp's request
    player          who sent it: `Person` needs a token, and `Person | None` takes one if there is one
    body, query     read as the annotated type; a body is JSON, or plain text for an undocumented `body: str`
    unread          why the body could not be read, or None; `body` is then empty, and nothing is refused
    any other       the part of the path that has that name

It returns a Struct, which is sent as JSON, or a response.
"""

import asyncio
import inspect
import re
import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeVar, get_type_hints

import msgspec
from aiohttp import web

from games.refusals import Refusal
from projections.view import Person
from service.app import App
from service.feature import Feature
from service.http.compression import compress
from service.http.requests import (
    TokenNeeded,
    body_decoder,
    read_body,
    read_body_if_possible,
    read_path,
    read_query,
    read_text,
    read_token,
)
from service.http.senders import client_address
from service.limits import REQUESTS, Rate
from service.site import Site

API = "/api/v1"
APP = web.AppKey("app", App)
ANSWER_SECONDS = 12
STALLED_SECONDS = 60
SMALL_ANSWER = 16 * 1024  # It fits the kernel's buffer, whether or not anyone reads it.

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[Any]])

_encode = msgspec.json.Encoder().encode


class Route:
    def __init__(
        self,
        method: str,
        path: str,
        handler: Callable[..., Awaitable[Any]],
        *,
        status: int = 200,
        rate: Rate = REQUESTS,
        seconds: float | None = ANSWER_SECONDS,
        media_type: str = "application/json",
        answer: Any = None,
        headers: dict[str, str] | None = None,
        admits_suspended: bool = False,
    ) -> None:
        """For the docs: `headers`, and `answer`, the body's type if the handler makes its own response."""
        self.method = method
        self.path = path
        self.handler = handler
        self.status = status
        self.rate = rate
        self.seconds = seconds
        self.media_type = media_type
        self.headers = headers or {}
        self.admits_suspended = admits_suspended
        self.takes = get_type_hints(handler, include_extras=True)
        returns = self.takes.pop("return")
        makes_response = _is_a(returns, web.StreamResponse)
        self.answer = answer or (None if makes_response or returns is type(None) else returns)
        self.path_names = re.findall(r"{(\w+)", path)
        self.needs_token = self.takes.get("player") is Person
        self._features = {name: kind for name, kind in self.takes.items() if _is_a(kind, Feature)}
        takes_json = self.takes.get("body", str) is not str
        self._decoder = body_decoder(self.takes["body"]) if takes_json else None

    async def serve(self, request: web.Request) -> web.StreamResponse:
        if self.seconds is None:
            _cut_off_if_stalled(request)
        async with asyncio.timeout(self.seconds):
            answer = await self._call(request)
        if not isinstance(answer, web.StreamResponse):
            answer = (
                web.Response(status=self.status) if answer is None else json_response(answer, self.status)
            )
        if request.method == "GET" and isinstance(answer, web.Response):
            compress(request, answer)
        if (answer.content_length or 0) > SMALL_ANSWER:
            _cut_off_if_stalled(request)
        await _keep_in_step()
        return answer

    async def _call(self, request: web.Request) -> object:
        app, takes = request.app[APP], self.takes
        site = app.site
        player = sender = None
        if "player" in takes and (token := read_token(request)) is not None:
            player = await _bearer(site, request, token, self.admits_suspended)
        elif self.needs_token:
            raise TokenNeeded
        if site.limits.enabled:
            sender = player.id if player else address_of(request)
            site.limits.spend(self.rate, sender)
        found: dict[str, object] = {"request": request, "player": player}
        for name, kind in self._features.items():
            found[name] = app[kind]
        for name in self.path_names:
            found[name] = read_path(request, name, takes.get(name, str))
        if "query" in takes:
            found["query"] = read_query(request, takes["query"])
        if self._decoder and "unread" in takes:
            found["body"], found["unread"] = await read_body_if_possible(request, self._decoder)
        elif self._decoder:
            found["body"] = await read_body(request, self._decoder)
        elif "body" in takes:
            found["body"] = await read_text(request)
        arguments = {name: found[name] for name in takes}
        await _keep_in_step()
        if sender is None or self.rate.abreast is None:
            return await self.handler(**arguments)
        async with site.limits.turn(self.rate, sender):
            return await self.handler(**arguments)


class Routes:
    """One topic's routes."""

    def __init__(self, topic: str, *, prefix: str = API, documented: bool = True) -> None:
        self.topic = topic
        self.prefix = prefix
        self.documented = documented
        self.routes: list[Route] = []

    def get(self, path: str, **details: Any) -> Callable[[Handler], Handler]:
        return self.route("GET", path, **details)

    def post(self, path: str, **details: Any) -> Callable[[Handler], Handler]:
        return self.route("POST", path, **details)

    def route(self, method: str, path: str, **details: Any) -> Callable[[Handler], Handler]:
        def declare(handler: Handler) -> Handler:
            self.routes.append(Route(method, self.prefix + path, handler, **details))
            return handler

        return declare


def json_response(answer: object, status: int = 200) -> web.Response:
    return web.Response(body=_encode(answer), status=status, content_type="application/json")


def address_of(request: web.Request) -> str:
    return client_address(request, request.app[APP].site.settings.trusted_proxies)


def _is_a(annotation: object, parent: type) -> bool:
    return inspect.isclass(annotation) and issubclass(annotation, parent)


def _keep_in_step() -> Awaitable[None]:
    """Requests that came together are all read, then all handled, then all answered.

    Each stage's code so stays in the processor's caches, which saves a twelfth of a busy server's time.
    """
    return asyncio.sleep(0)


def _cut_off_if_stalled(request: web.Request) -> None:
    """aiohttp would keep an unread answer in memory for as long as its reader stays connected."""
    if hasattr(socket, "TCP_USER_TIMEOUT") and (connection := request.get_extra_info("socket")):
        with suppress(OSError):
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, STALLED_SECONDS * 1000)


async def _bearer(site: Site, request: web.Request, token: str, admits_suspended: bool) -> Person:
    try:
        return await (site.directory.holder if admits_suspended else site.directory.bearer)(token)
    except Refusal:
        site.limits.spend(REQUESTS, address_of(request))
        raise
