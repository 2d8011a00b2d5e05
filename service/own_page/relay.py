"""Passes the page's requests on to the server, and its answers back as data that no browser will run."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from http import HTTPStatus

import aiohttp
from aiohttp import web
from yarl import URL

from service.loopback import LOOPBACK

CONNECT_SECONDS = 15
ASKED_WITH = (
    "Accept",
    "Authorization",
    "Content-Type",
    "Idempotency-Key",
    "If-None-Match",
    "Prefer",
    "User-Agent",
)
ANSWERED_WITH = ("Cache-Control", "Date", "ETag", "Retry-After")
DATA_TYPES = (
    "application/json",
    "application/problem+json",
    "application/x-ndjson",
    "text/csv",
    "text/plain",
)
INERT = {"Content-Security-Policy": "sandbox; default-src 'none'; frame-ancestors 'none'"}


class Relay:
    def __init__(self, session: aiohttp.ClientSession, server: URL) -> None:
        self._session = session
        self._server = server

    async def forward(self, request: web.Request) -> web.StreamResponse:
        """If the server fails, the connection is cut, so the page sees what it would without a relay."""
        url = URL(f"{self._server}{request.rel_url.raw_path_qs}", encoded=True)
        try:
            if web.WebSocketResponse().can_prepare(request):
                return await self._watch(request, url)
            return await self._ask(request, url)
        except (aiohttp.ClientError, OSError):
            if request.transport:
                request.transport.abort()
            return web.Response()

    async def read(self, path: str, most: int, seconds: float) -> bytes:
        """For our own use. No bytes if the answer fails, or is too long or too slow."""
        with suppress(aiohttp.ClientError, OSError):
            async with asyncio.timeout(seconds), self._session.get(f"{self._server}{path}") as answer:
                try:
                    await answer.content.readexactly(most + 1)
                except asyncio.IncompleteReadError as whole:
                    return whole.partial
        return b""

    async def _ask(self, request: web.Request, url: URL) -> web.StreamResponse:
        sent, body = _only(ASKED_WITH, request.headers), await request.read()
        async with self._session.request(request.method, url, headers=sent, data=body or None) as answer:
            kind = answer.content_type if answer.content_type in DATA_TYPES else "application/octet-stream"
            headers = _only(ANSWERED_WITH, answer.headers) | {"Content-Type": f"{kind}; charset=utf-8"}
            response = web.StreamResponse(status=answer.status, headers=headers | INERT)
            await response.prepare(request)
            async for chunk in answer.content.iter_any():
                await response.write(chunk)
            return response

    async def _watch(self, request: web.Request, url: URL) -> web.StreamResponse:
        """A watcher only listens, and is read just to learn that it has left."""
        watcher = web.WebSocketResponse(compress=False)
        async with self._session.ws_connect(url) as source:
            await watcher.prepare(request)
            passing = asyncio.create_task(_pass_on(source, watcher))
            try:
                await watcher.receive()
            finally:
                passing.cancel()
        return watcher


@asynccontextmanager
async def open_relay(server: URL) -> AsyncIterator[Relay]:
    async with aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0),
        cookie_jar=aiohttp.DummyCookieJar(),
        middlewares=[_refuse_redirects],
        timeout=aiohttp.ClientTimeout(connect=CONNECT_SECONDS),  # The feed's answer has no end.
        trust_env=server.host not in LOOPBACK,
    ) as session:
        yield Relay(session, server)


async def _refuse_redirects(
    request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType
) -> aiohttp.ClientResponse:
    """Here and not by `allow_redirects`, which a WebSocket's handshake does not take."""
    answer = await send(request)
    if answer.status // 100 == 3 and answer.status != HTTPStatus.NOT_MODIFIED:
        answer.close()
        raise aiohttp.ClientError("the server points elsewhere")
    return answer


async def _pass_on(source: aiohttp.ClientWebSocketResponse, watcher: web.WebSocketResponse) -> None:
    with suppress(ConnectionError):
        async for message in source:
            if message.type == aiohttp.WSMsgType.TEXT:
                await watcher.send_str(message.data)
    await watcher.close()


def _only(names: tuple[str, ...], headers: Mapping[str, str]) -> dict[str, str]:
    found = {name: headers[name] for name in names if name in headers}
    return {name: value for name, value in found.items() if value.isascii() and value.isprintable()}
