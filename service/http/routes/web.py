"""Serves the web client. A module in service/web/pages/ is served at its own name by being there."""

import asyncio
import re
import threading
from dataclasses import dataclass, field

from aiohttp import web

from service.cosigning.feature import Cosigning
from service.http.requests import has_copy, languages_asked, takes_gzip
from service.http.routing import Routes
from service.notices.catalogues import Language
from service.refusals import NotFound
from service.sharing.feature import Sharing
from service.web.files import EMBED, Client, File, page_file, read_client
from service.web.link_tags import with_preview
from service.web.policy import embed_policy, page_policy

ROUTES = Routes("Web client", prefix="", documented=False)

# How long a page waits for its preview. A person who visits it has little use for one.
PREVIEW_SECONDS = 2
VISIT_SECONDS = 0.05
UNSHARED = "private, no-cache"  # for an answer that names the server as the request did, perhaps falsely

_HOST = re.compile(r"([A-Za-z0-9._-]{1,253}|\[[0-9A-Fa-f:.]{2,45}\])(:[0-9]{1,5})?")


@dataclass
class Served:
    """Nothing is read until a browser asks, so a server that only programs use starts no slower."""

    client: Client | None = None
    reading: threading.Lock = field(default_factory=threading.Lock)

    async def refresh(self) -> Client:
        self.client = await asyncio.to_thread(self._read)
        return self.client

    def _read(self) -> Client:
        with self.reading:  # Or the first visitors would each join the scripts, and pay for it.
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
async def page(cosigning: Cosigning, sharing: Sharing, request: web.Request, address: str) -> web.Response:
    client = await SERVED.refresh()
    name, policy = address.partition("/")[0] or "home", page_policy(it.url for it in cosigning.witnesses)
    if found := client.installed.get(address):
        return _send(request, found, "max-age=86400")
    if (found := client.pages.get(name)) is None:
        if "text/html" in request.headers.get("Accept", ""):
            return _send(request, client.pages["missing"], "no-store", policy, status=404)
        raise NotFound(what="address")
    own = next((code for code in languages_asked(request) if code in client.languages), "en")
    linked = asked if (asked := request.query.get("lang", "")) in client.languages else own
    if name == EMBED:
        policy = embed_policy([sharing.public_root, _asked_at(request)])
        return _with_phrases(client, linked, _send(request, found, UNSHARED, policy))
    return _with_phrases(client, own, await _previewed(sharing, request, found, Language(linked), policy))


async def _previewed(
    sharing: Sharing, request: web.Request, file: File, language: Language, policy: str
) -> web.Response:
    is_visit = request.headers.get("Sec-Fetch-Mode") == "navigate"
    parts = [part for part in request.rel_url.parts[1:] if part]
    preview = await sharing.preview(
        parts, request.query, language, VISIT_SECONDS if is_visit else PREVIEW_SECONDS
    )
    document = with_preview(
        file.body.decode(), preview, sharing.public_root or _asked_at(request), language.tag
    )
    return _send(request, page_file(document), "no-cache" if sharing.public_root else UNSHARED, policy)


def _asked_at(request: web.Request) -> str:
    scheme = "https" if request.headers.get("X-Forwarded-Proto") == "https" else request.scheme
    host = request.headers.get("Host", "")
    return f"{scheme}://{host}" if _HOST.fullmatch(host) else ""


def _with_phrases(client: Client, language: str, response: web.Response) -> web.Response:
    """At a first visit, the catalogue that the page will choose is fetched beside its script."""
    address = f"/assets/{client.version}/languages/{language}.first.json"
    response.headers["Link"] = f"<{address}>; rel=preload; as=fetch; crossorigin"
    response.headers["Vary"] += ", Accept-Language"
    return response


def _send(
    request: web.Request, file: File, caching: str, policy: str = page_policy(()), status: int = 200
) -> web.Response:
    headers = {
        "Cache-Control": caching,
        "Content-Security-Policy": policy,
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
