"""Compresses long JSON answers, which a phone would otherwise wait for."""

import gzip

from aiohttp import web

from service.http.requests import takes_gzip

# A shorter answer fits one packet, and a longer one would hold up the event loop.
SIZES = range(1400, 1_000_000)
LEVEL = 1  # The quickest. It already leaves about a third of a record.


def compress(request: web.Request, answer: web.Response) -> None:
    body = answer.body
    if not isinstance(body, bytes) or len(body) not in SIZES or answer.content_type != "application/json":
        return
    if "Vary" not in answer.headers:  # If it is, the route has chosen for itself.
        answer.headers["Vary"] = "Accept-Encoding"
        if takes_gzip(request):
            answer.body = gzip.compress(body, LEVEL, mtime=0)
            answer.headers["Content-Encoding"] = "gzip"
