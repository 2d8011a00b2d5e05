"""Answers the browser: pages and scripts from this installation, and only data from the server."""

import html
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from functools import cache
from socket import socket

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler
from yarl import URL

from service.client import witnesses
from service.client.remote import API
from service.client.saved_files import SavedFiles
from service.errors import Unusable
from service.own_page.relay import Relay, open_relay
from service.web.files import Client
from service.web.policy import page_policy

LARGEST_LIST = 64_000
LIST_SECONDS = 2  # how long a page waits for a server that may be away
GRACE_SECONDS = 0.1
_HEADERS = {"Referrer-Policy": "no-referrer", "X-Content-Type-Options": "nosniff"}


class _Pages:
    def __init__(
        self, client: Client, server: URL, relay: Relay, saved: SavedFiles, warn: Callable[[str], None]
    ) -> None:
        self._client = client
        self._server = server
        self._relay = relay
        self._saved = saved
        self._warn_once = cache(warn)

    async def asset(self, request: web.Request) -> web.Response:
        if (file := self._client.assets.get(request.match_info["name"])) is None:
            raise web.HTTPNotFound
        headers = {"Cache-Control": "max-age=31536000, immutable", "Content-Security-Policy": page_policy(())}
        return web.Response(body=file.body, headers=headers, content_type=file.media_type, charset="utf-8")

    async def page(self, request: web.Request) -> web.Response:
        """It names the server, so that the links which a player shares can lead there."""
        if file := self._client.installed.get(request.match_info["name"]):
            return web.Response(body=file.body, content_type=file.media_type, charset=file.charset)
        found = self._client.pages.get(request.match_info["name"].partition("/")[0] or "home")
        document = (found or self._client.pages["missing"]).body.decode()
        named = f'<meta name="server" content="{html.escape(str(self._server))}">\n<title>'
        policy = page_policy(await self._witness_urls())
        return web.Response(
            text=document.replace("<title>", named, 1),
            status=200 if found else 404,
            headers={"Cache-Control": "no-cache", "Content-Security-Policy": policy},
            content_type="text/html",
        )

    async def _witness_urls(self) -> list[str]:
        body = await self._relay.read(API + witnesses.LIST, LARGEST_LIST, LIST_SECONDS)
        server, listed = str(self._server), witnesses.WitnessList([])
        with suppress(ValueError, RecursionError):
            listed = msgspec.json.decode(body, type=witnesses.WitnessList)
        try:
            witnesses.remember(self._saved, server, listed)
            known = witnesses.remembered(self._saved)
        except (Unusable, OSError) as trouble:
            self._warn_once(f"The page can reach only the witnesses that the server names now. {trouble}")
            known = witnesses.named(server, listed)
        return [witness.url for witness in known]


@asynccontextmanager
async def serving_own_page(
    client: Client,
    server: URL,
    saved: SavedFiles,
    origin: URL,
    listeners: Sequence[socket],
    warn: Callable[[str], None],
) -> AsyncIterator[None]:
    @web.middleware
    async def only_own(request: web.Request, handler: Handler) -> web.StreamResponse:
        if not _is_own(request, origin):
            raise web.HTTPForbidden(text="Paste the address that `vortejo open` gave into the address bar.")
        return await handler(request)

    async with open_relay(server) as relay:
        pages, app = _Pages(client, server, relay, saved, warn), web.Application(middlewares=[only_own])
        app.router.add_route("*", API + "/{path:.*}", relay.forward)
        app.router.add_get("/openapi.json", relay.forward)
        app.router.add_get(f"/assets/{client.version}/{{name:.+}}", pages.asset)
        app.router.add_get("/{name:.*}", pages.page)
        app.on_response_prepare.append(_add_headers)
        runner = web.AppRunner(
            app, access_log=None, handler_cancellation=True, shutdown_timeout=GRACE_SECONDS
        )
        await runner.setup()
        try:
            for listener in listeners:
                await web.SockSite(runner, listener).start()
            yield
        finally:
            await runner.cleanup()


def _is_own(request: web.Request, origin: URL) -> bool:
    """Another site can point a name of its own at this machine, call us, or link to a page of its choice."""
    return (
        request.headers.get("Host") == origin.host_port_subcomponent
        and request.headers.get("Origin") in (None, str(origin))
        and request.headers.get("Sec-Fetch-Site") in (None, "none", "same-origin")
    )


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
