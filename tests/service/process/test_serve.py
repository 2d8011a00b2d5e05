"""`vortejo serve` as a process: starting, stopping, being killed, and its workers."""

import asyncio
import json
import signal
import socket

import pytest
from aiohttp import ClientSession, WSCloseCode, WSMsgType

from service.postgres import postmaster
from tests.support.api import PASSWORD, Api, eventually, start_game
from tests.support.metrics import figures
from tests.support.postgres import fresh_database
from tests.support.processes import Processes, is_running, send

MALFORMED = (
    b"\x16\x03\x01\x02\x00 not HTTP\r\n\r\n",
    b"GET /%b HTTP/9\r\n\r\n",
    b"GET / HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer %b\0\r\n\r\n",
    b"GET / HTTP/1.1\r\nHost: x\r\nX: %b" + b"x" * 9000 + b"\r\n\r\n",
    b"GET http://[%b/ HTTP/1.1\r\nHost: x\r\n\r\n",
    b"POST /api/v1/tokens HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n%b\r\n",
    b"POST /api/v1/tokens HTTP/1.1\r\nHost: x\r\nContent-Encoding: gzip\r\nContent-Length: 43\r\n\r\n%b",
    b"POST /api/v1/tokens HTTP/1.1\r\nHost: x\r\nContent-Length: 999\r\n\r\n%b",
)


async def send_raw(server, request):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(request)
    writer.write_eof()
    await reader.read()
    writer.close()


async def closing_code(watcher):
    while (message := await watcher.receive()).type == WSMsgType.TEXT:
        pass
    return message.data


async def shows(server, **wanted):
    async with ClientSession() as session:
        found = await figures(Api(session, server.url))
    return all(found[name] == value for name, value in wanted.items())


async def test_a_server_outlives_kills_of_its_postgres_and_itself_and_stops_on_ctrl_c(tmp_path):
    async with Processes(tmp_path) as run:
        cluster = await run.cluster()
        await cluster.stop()
        first = await run.serve("--data", cluster.data)
        table = await start_game(first)
        hurried = await start_game(first, players=table.players, move_seconds=1)
        await cluster.kill()

        async def is_healthy():
            return await first.health() == 200

        await eventually(is_healthy)
        last = (await table.act(type="pass"))["game"]
        assert await first.end(signal.SIGKILL) == -signal.SIGKILL

        second = await run.serve("--data", cluster.data, "--port", first.port)
        assert (await table.view())["seq"] == last["seq"]
        async with second.watch(hurried.id) as watcher:
            while (await watcher.receive_json(timeout=10))["event"]["type"] != "PlayerTimedOut":
                pass
            with socket.create_connection(("127.0.0.1", second.port)) as stalled:
                stalled.sendall(b"POST /api/v1/tokens HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\n{")
                assert await second.health() == 200
                assert await second.end(signal.SIGINT) == 0
            assert await closing_code(watcher) == WSCloseCode.GOING_AWAY
        assert not postmaster.is_alive(cluster.layout)
        assert second.log == ""


async def session_with_a_waking_worker(run, server):
    """Connections are dealt out among the workers, so a stopped one gets some of these."""

    async def greet(session):
        await Api(session, server.url).get("/sign-up")
        return session

    sessions = [await run.enter_async_context(ClientSession()) for _ in range(30)]
    answered, waiting = await asyncio.wait(
        [asyncio.create_task(greet(session)) for session in sessions], return_when=asyncio.FIRST_COMPLETED
    )
    for greeting in waiting:
        greeting.cancel()
    return answered.pop().result()


@pytest.mark.slow
async def test_two_servers_start_at_once_and_one_counts_and_replaces_its_workers(tmp_path, cluster_url):
    async with fresh_database(cluster_url) as url, Processes(tmp_path) as run:
        other, server = await asyncio.gather(
            run.serve("--database-url", url, "--workers", "2"),
            run.serve("--database-url", url, "--workers", "2", "--log-format", "json"),
        )
        table = await start_game(server)
        token = table.players[0].token
        assert (await table.players[0].on(other).get(table.path))["status"] == "playing"

        orphans = other.workers()
        assert len(orphans) == 2
        await other.end(signal.SIGKILL)

        status, output = await run.command("serve", "--port", server.port, "--workers", "2")
        assert (status, "Address already in use" in output) == (2, True)

        workers, watchers, seat = server.workers(), [], (await table.movers())[0]
        for turn, stopped in enumerate(workers, 1):
            send(signal.SIGSTOP, [stopped])
            try:
                session = await session_with_a_waking_worker(run, server)
                mover = Api(session, server.url, table.players[(seat + turn - 1) % 2].account)
                await mover.post(f"{table.path}/actions", {"type": "pass", "turn": turn})
                await mover.send("POST", f"{table.path}/actions", {"type": "pass", "turn": 99})
                watchers.append(await mover.watch(table.id))
            finally:
                send(signal.SIGCONT, [stopped])
        await eventually(lambda: shows(server, watchers=2, move_seconds_count=2, moves_refused_total=2))

        for request in MALFORMED:
            await send_raw(server, request.replace(b"%b", token.encode()))
        await server.send("POST", "/tokens", {"name": "Nobody", "password": PASSWORD})
        send(signal.SIGKILL, workers[:1])
        await eventually(lambda: not is_running(workers[0]))
        await eventually(lambda: shows(server, worker_starts_total=3, watchers=1, move_seconds_count=2))
        await eventually(lambda: not any(map(is_running, orphans)), 5)

        workers = server.workers()
        assert await server.end(signal.SIGTERM) == 0
        assert await closing_code(watchers[0]) == WSCloseCode.GOING_AWAY
        assert not any(map(is_running, workers))
        lines = [json.loads(line) for line in server.log.splitlines()]
        assert [line["level"] for line in lines] == ["info", "error"], server.log
        assert lines[1]["message"].endswith("will be replaced: status -9")


async def test_workers_that_cannot_start_give_one_message_without_the_password(tmp_path):
    async with Processes(tmp_path) as run:
        url = f"postgresql://me:hunter2@/games?host={tmp_path}"
        status, output = await run.command("serve", "--port", "0", "--workers", "2", "--database-url", url)
    assert status == 2
    assert output.startswith("Error: Cannot use the database postgresql://me:***@/games")
    assert len(output.splitlines()) == 1
