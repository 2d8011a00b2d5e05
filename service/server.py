"""Listens for requests until the process is told to stop."""

import asyncio
import signal
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from aiohttp import web

from service.errors import Unusable
from service.http.app import create_app
from service.settings import Settings
from service.site import Site, open_site

GRACE_SECONDS = 1  # for requests under way; aiohttp may wait twice this long


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0][0]
        return socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, UnicodeError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        raise Unusable(
            f"Cannot listen on {host} port {port}: {reason}. Try another --host or --port."
        ) from error


def address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


@asynccontextmanager
async def serving(settings: Settings, listener: socket.socket) -> AsyncIterator[Site]:
    async with open_site(settings) as site:
        runner = web.AppRunner(create_app(site), access_log=None, shutdown_timeout=GRACE_SECONDS)
        await runner.setup()
        try:
            await web.SockSite(runner, listener, backlog=2048).start()
            yield site
        finally:
            await runner.cleanup()


async def serve(settings: Settings, listener: socket.socket, ready: Callable[[Site], None]) -> None:
    async with serving(settings, listener) as site:
        stop = stop_signal()
        ready(site)
        await stop.wait()


def stop_signal() -> asyncio.Event:
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    return stop
