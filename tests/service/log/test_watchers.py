import asyncio
import socket
from urllib.parse import urlsplit

from aiohttp import WSMsgType

from events.entry import Entry
from service.log.watchers import MOST_UNSENT_BYTES
from tests.support.api import eventually, start_game


async def received(watcher, count):
    return [await watcher.receive_json(timeout=20) for _ in range(count)]


async def test_a_move_between_the_view_and_the_socket_arrives_once(server):
    table = await start_game(server)
    seen = (await server.get(table.path))["seq"]
    await table.act(type="pass")
    async with server.watch(table.id, seen) as watcher:
        await table.act(type="pass")
        frames = await received(watcher, 4)
    assert [frame["event"]["seq"] for frame in frames] == [8, 9, 10, 11]


async def test_watchers_who_come_at_any_moment_to_any_server_get_the_log_exactly(server, start_server):
    servers = [server, await start_server()]
    table = await start_game(server, "triwordz")

    async def watch(number):
        await asyncio.sleep(number * 0.02)
        async with servers[number % 2].watch(table.id) as watcher:
            return await received(watcher, 7 + 3 * 20)

    _, *feeds = await asyncio.gather(table.play(20), *map(watch, range(12)))
    log = (await server.get(f"{table.path}/events"))["events"]
    assert all(feed == log for feed in feeds)


async def test_watchers_catch_up_after_the_listening_connection_drops(server, start_server):
    table, second = await start_game(server), await start_server()
    async with second.watch(table.id, 7) as watcher:
        dropped = await server.site.pool.fetchval(
            """SELECT count(pg_terminate_backend(pid)) FROM pg_stat_activity
               WHERE datname = current_database() AND query ~ '^(LISTEN|SELECT pg_notify)'"""
        )
        assert dropped == 2
        await table.act(type="pass")
        assert [frame["event"]["seq"] for frame in await received(watcher, 2)] == [8, 9]


async def stalled_watcher(server, game):
    stalled = socket.socket()
    stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    stalled.connect(("127.0.0.1", urlsplit(server.url).port))
    stalled.sendall(
        f"GET /api/v1/games/{game}/live?after=7 HTTP/1.1\r\nHost: x\r\n"
        "Connection: Upgrade\r\nUpgrade: websocket\r\n"
        "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
    )
    await eventually(lambda: server.site.watchers.count == 2)
    return stalled


async def test_a_watcher_who_never_reads_is_cut_off_while_the_others_are_served(server):
    table, watchers = await start_game(server), server.site.watchers
    # No real game is long enough to fill the kernel's buffers, so these entries are padding.
    padding = b'"' + b"x" * (MOST_UNSENT_BYTES // 2) + b'"'
    async with server.watch(table.id, 7) as reader:
        with await stalled_watcher(server, table.id):
            for seq in range(8, 400):
                watchers.deliver(table.id, [Entry(seq, padding)])
                assert len(await reader.receive_str(timeout=20)) > len(padding)
                if watchers.count == 1:
                    break
            assert watchers.count == 1


async def test_stopping_closes_every_socket_even_one_that_never_answers(server):
    table = await start_game(server)
    async with server.watch(table.id, 7) as reader:
        with await stalled_watcher(server, table.id):
            closing, _ = await asyncio.gather(reader.receive(), server.app.disconnect())
            assert (closing.type, closing.data) == (WSMsgType.CLOSE, 1001)
            await eventually(lambda: server.site.watchers.count == 0)
