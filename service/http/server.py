"""Listens for requests and answers them until it is cancelled."""

import gc
import resource
import socket
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from aiohttp import web

from service.app import App
from service.counters import Counters
from service.database import DATABASE_AWAY
from service.errors import Unusable
from service.http.app import create_app
from service.http.routing import APP
from service.settings import Settings
from service.site import open_site

OPEN_FILES = 65536
BACKLOG = 2048
YOUNG_OBJECTS = 50_000
SWITCH_SECONDS = 0.001  # how long the event loop waits to get the interpreter back from a thread
IDLE_SECONDS = 150  # longer than Caddy and nginx keep a connection, so that they close it first
GRACE_SECONDS = 0.5  # for requests under way; aiohttp may wait twice this long


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0][0]
        return socket.create_server((host, port), family=family, backlog=BACKLOG)
    except (OSError, UnicodeError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        raise Unusable(
            f"Cannot listen on {host} port {port}: {reason}. Try another --host or --port."
        ) from error


def allow_many_sockets() -> None:
    """The usual soft limit of 1,024 open files is far below the number of watchers that a server takes."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def collect_garbage_rarely() -> None:
    """By default the collector would walk the requests under way, and all our modules, again and again."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS, 5, 5)


def address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


@asynccontextmanager
async def serving(
    settings: Settings,
    listener: socket.socket,
    counters: Counters | None = None,
    follower_line: socket.socket | None = None,
) -> AsyncIterator[App]:
    async with open_site(settings, counters=counters, follower_line=follower_line) as site:
        runner = web.AppRunner(
            create_app(site), access_log=None, shutdown_timeout=GRACE_SECONDS, keepalive_timeout=IDLE_SECONDS
        )
        await runner.setup()
        try:
            await web.SockSite(runner, listener, backlog=BACKLOG).start()
            yield runner.app[APP]
        finally:
            await runner.cleanup()


async def serve(
    settings: Settings,
    listener: socket.socket,
    ready: Callable[[], object],
    counters: Counters | None = None,
    follower_line: socket.socket | None = None,
) -> None:
    """Serve until cancelled."""
    collect_garbage_rarely()  # It takes a while, so it comes before an outage counts as over.
    try:
        async with serving(settings, listener, counters, follower_line) as app:
            gc.freeze()
            sys.setswitchinterval(SWITCH_SECONDS)
            ready()
            await app.site.key_replaced.wait()
    except DATABASE_AWAY as error:
        raise Unusable(f"The database went away as the server started: {error!r}") from error
    raise Unusable(
        f"The signing key has been replaced. Put the new one at {settings.key_file}, and start again."
    )
