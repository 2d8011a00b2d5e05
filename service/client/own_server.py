"""Runs a server in a thread of this process, for the commands that are its client."""

import asyncio
import socket
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager

import uvloop
from aiohttp import web

from service.app import App
from service.http.app import create_app
from service.http.routing import APP
from service.http.server import GRACE_SECONDS
from service.settings import Settings
from service.site import open_site


@contextmanager
def own_server(settings: Settings, listener: socket.socket) -> Iterator[App]:
    """The main thread stays free for the keyboard and for signals."""
    started: Future[App] = Future()
    stop: Future[None] = Future()

    def run() -> None:
        try:
            uvloop.run(_serve(settings, listener, started, stop))
        except Exception as error:
            if started.done():
                raise
            started.set_exception(error)

    thread = threading.Thread(target=run, name="server", daemon=True)
    thread.start()
    try:
        yield started.result()
    finally:
        stop.set_result(None)
        thread.join()


async def _serve(
    settings: Settings, listener: socket.socket, started: Future[App], stop: Future[None]
) -> None:
    async with open_site(settings) as site:
        runner = web.AppRunner(create_app(site), access_log=None, shutdown_timeout=GRACE_SECONDS)
        await runner.setup()
        try:
            await web.SockSite(runner, listener).start()
            started.set_result(runner.app[APP])
            await asyncio.wrap_future(stop)
        finally:
            await runner.cleanup()
