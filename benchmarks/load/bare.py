"""The baseline server: aiohttp with one INSERT or one broadcast for a move, and nothing else."""

import itertools
import os
import sys
from socket import create_server

import asyncpg
import uvloop
from aiohttp import WSMsgType, web

from service.http.server import collect_garbage_rarely


async def application(url: str, pool_size: int, row_bytes: int) -> web.Application:
    async def no_reset(connection: object) -> None:
        pass

    pool = await asyncpg.create_pool(url, min_size=pool_size, max_size=pool_size, reset=no_reset)
    await pool.execute(
        "CREATE TABLE IF NOT EXISTS moves (game text, seq int, body bytea, PRIMARY KEY (game, seq))"
    )
    row, numbers = os.urandom(row_bytes), itertools.count()
    watchers: set[web.WebSocketResponse] = set()

    async def insert(request: web.Request) -> web.Response:
        await request.read()
        await pool.execute(
            "INSERT INTO moves VALUES ($1, $2, $3)", request.match_info["game"], next(numbers), row
        )
        return web.Response(body=b"{}")

    async def watch(request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        watchers.add(socket)
        async for _ in socket:
            pass
        watchers.discard(socket)
        return socket

    async def broadcast(request: web.Request) -> web.Response:
        frames = (await request.read()).splitlines()
        for socket in watchers:
            for frame in frames:
                await socket.send_frame(frame, WSMsgType.TEXT)
        return web.Response(body=b"{}")

    app = web.Application()
    app.router.add_post("/api/v1/games/{game}/actions", insert)
    app.router.add_get("/api/v1/games/{game}/live", watch)
    app.router.add_post("/api/v1/broadcast", broadcast)
    return app


def main(url: str, pool_size: str, row_bytes: str) -> None:
    listener = create_server(("127.0.0.1", 0))
    collect_garbage_rarely()
    web.run_app(
        application(url, int(pool_size), int(row_bytes)),
        sock=listener,
        backlog=2048,
        access_log=None,
        shutdown_timeout=0.1,
        loop=uvloop.new_event_loop(),
        print=lambda _: print(listener.getsockname()[1], flush=True),
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
