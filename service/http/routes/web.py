"""Serves the web client. A module in service/web/pages/ is served at its own name by being there."""

import asyncio
import re
import threading
from collections.abc import Iterable
from dataclasses import dataclass, field

from aiohttp import web

from service.cosigning.feature import Cosigning
from service.http.requests import has_copy, takes_gzip
from service.http.routing import Routes
from service.refusals import NotFound
from service.web.files import Client, File, read_client
from service.web.policy import page_policy

ROUTES = Routes("Web client", prefix="", documented=False)


@dataclass
class Served:
    """Nothing is read until a browser asks, so a server that only programs use starts no slower."""

    client: Client | None = None
    reading: threading.Lock = field(default_factory=threading.Lock)

    async def refresh(self) -> Client:
        self.client = await asyncio.to_thread(self._read)
        return self.client

    def _read(self) -> Client:
        with self.reading:  # Or the first visitors would each compress every file, and pay for it.
            return read_client()


SERVED = Served()


@ROUTES.get("/assets/{version}/{name:.+}")
async def asset(request: web.Request, version: str, name: str) -> web.Response:
    client = SERVED.client or await SERVED.refresh()
    if version != client.version or name not in client.assets:
        raise NotFound(what="address")
    return _send(request, client.assets[name], "max-age=31536000, immutable")


@ROUTES.get("/service-worker.js")
async def service_worker(request: web.Request) -> web.Response:
    return _send(request, (await SERVED.refresh()).worker, "no-cache")


@ROUTES.get("/{address:(?!(?:api|assets|witness)(?:/|$)).*}")
async def page(cosigning: Cosigning, request: web.Request, address: str) -> web.Response:
    client = await SERVED.refresh()
    reachable = [witness.url for witness in cosigning.witnesses]
    if found := client.installed.get(address):
        return _send(request, found, "max-age=86400")
    if found := client.pages.get(address.partition("/")[0] or "home"):
        return _with_phrases(request, client, _send(request, found, "no-cache", reachable))
    if "text/html" in request.headers.get("Accept", ""):
        return _send(request, client.pages["missing"], "no-store", reachable, status=404)
    raise NotFound(what="address")


def _with_phrases(request: web.Request, client: Client, response: web.Response) -> web.Response:
    """At a first visit, the catalogue that the page will choose is fetched beside its script."""
    tags = re.findall(r"(?:^|,) *((\w+)[\w-]*)", request.headers.get("Accept-Language", ""))
    language = next((code for tag in tags for code in tag if code in client.languages), "en")
    address = f"/assets/{client.version}/languages/{language}.first.json"
    response.headers["Link"] = f"<{address}>; rel=preload; as=fetch; crossorigin"
    response.headers["Vary"] += ", Accept-Language"
    return response


def _send(
    request: web.Request, file: File, caching: str, reachable: Iterable[str] = (), status: int = 200
) -> web.Response:
    headers = {
        "Cache-Control": caching,
        "Content-Security-Policy": page_policy(reachable),
        "ETag": f'W/"{file.tag}"',
        "Referrer-Policy": "no-referrer",
        "Vary": "Accept-Encoding",
    }
    if status == 200 and has_copy(request, file.tag):
        return web.Response(status=304, headers=headers)
    body = file.body
    if takes_gzip(request):
        body, headers["Content-Encoding"] = file.gzipped, "gzip"
    return web.Response(
        body=body, status=status, headers=headers, content_type=file.media_type, charset=file.charset
    )
