"""Serves the user's own copy of the web client in this process."""

import socket
from contextlib import asynccontextmanager

from yarl import URL

from service.own_page.app import serving_own_page
from service.own_page.origin import listening, own_origin
from service.web.files import read_client


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@asynccontextmanager
async def own_page(server, saved):
    """Gives its origin."""
    server = URL(str(server)).origin()
    origin = own_origin(server, free_port())
    with listening(origin) as listeners:
        async with serving_own_page(read_client(), server, saved, origin, listeners, print):
            yield origin
