"""Runs a server in a thread of this process, for the commands that are its client."""

import asyncio
import socket
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager

import uvloop

from service.app import App
from service.http.server import serving
from service.settings import Settings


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
    async with serving(settings, listener) as app:
        started.set_result(app)
        await asyncio.wrap_future(stop)
