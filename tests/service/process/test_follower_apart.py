"""The follower's own process: it does the work, nothing depends on it, and it ends with its server."""

import asyncio
import json
import os
import signal
import subprocess
from contextlib import contextmanager

import asyncpg
import pytest

from service.process.cores import usable_cores
from tests.support.api import eventually, start_game
from tests.support.feeds import feed_of, heard
from tests.support.hosted import hosted_postgres, pgbouncer
from tests.support.metrics import figures
from tests.support.postgres import execute
from tests.support.processes import Processes, is_running, send

LEDGER_SIZE = "SELECT count(*) FROM ledger"


def followers_of(server):
    table = subprocess.check_output(
        ["ps", "-ww", "-A", "-o", "pid=", "-o", "ppid=", "-o", "args="], text=True
    )
    rows = (line.split() for line in table.splitlines() if line.endswith("service.process.follower"))
    return [int(pid) for pid, parent, *_ in rows if int(parent) == server.process.pid]


async def answering_follower(server):
    async def is_apart():
        return (await figures(server))["follower_apart"]

    await eventually(is_apart, 60)
    [pid] = followers_of(server)
    return pid


async def move_and_see_it_listed(table):
    moved = await table.play(1)
    [listed] = (await table.players[0].get("/games"))["games"]
    assert listed["seq"] == moved["seq"]


@contextmanager
def frozen(pid):
    send(signal.SIGSTOP, [pid])
    try:
        yield
    finally:
        send(signal.SIGCONT, [pid])


async def test_lists_outlast_its_death_and_it_ends_with_a_killed_server_though_frozen(tmp_path, database_url):
    async with Processes(tmp_path) as run:
        server = await run.serve("--database-url", database_url, VORTEJO_FOLLOWER="apart")
        table = await start_game(server)
        first = await answering_follower(server)
        await move_and_see_it_listed(table)

        send(signal.SIGKILL, [first])
        await move_and_see_it_listed(table)
        await eventually(lambda: "will be replaced: it ended with status -9" in server.log)
        second = await answering_follower(server)
        await move_and_see_it_listed(table)

        with frozen(second):
            await server.end(signal.SIGKILL)
            await eventually(lambda: not is_running(second))
        assert len(server.log.splitlines()) == 1, server.log


@pytest.mark.slow
async def test_it_works_on_while_the_worker_is_frozen_and_is_replaced_if_frozen_itself(
    tmp_path, database_url
):
    async with Processes(tmp_path) as run:
        server = await run.serve("--database-url", database_url, "--follower=apart", "--log-format=json")
        table = await start_game(server)
        first = await answering_follower(server)
        await server.get("/games")
        with frozen(server.process.pid):
            await execute(database_url, "UPDATE read_models SET position = 0 WHERE name = 'disputes'")
            await eventually(lambda: execute(database_url, "SELECT min(position) = 3 FROM read_models"))

        # It is frozen while it holds the ledger's lock: it had been waiting for the table.
        holder = await asyncpg.connect(database_url)
        await holder.execute("BEGIN; LOCK TABLE ledger IN SHARE MODE")
        await table.act(type="pass")
        await eventually(lambda: execute(database_url, "SELECT count(*) FROM pg_locks WHERE NOT granted"))
        with frozen(first):
            await holder.close()
            await move_and_see_it_listed(table)
            assert await server.health() == 200
            await eventually(lambda: "will be replaced: it fell silent" in server.log, 60)
            assert not is_running(first)

        second = await answering_follower(server)
        send(signal.SIGTERM, [second])  # as a service manager does, to each process
        assert await server.end() == 0
        assert not is_running(second)
        assert [json.loads(line)["level"] for line in server.log.splitlines()].count("error") == 1


@pytest.mark.slow
async def test_two_servers_with_workers_behind_pgbouncer_through_a_rebuild_and_a_rotation(tmp_path):
    with hosted_postgres() as hosted, pgbouncer(hosted, pool_mode="session", default_pool_size=60) as pooler:
        async with Processes(tmp_path) as run:
            where = "--database-url", pooler.url()
            one, other = await asyncio.gather(
                run.serve(*where, "--follower=apart", "--workers=2"), run.serve(*where, "--follower=apart")
            )
            followers = [await answering_follower(server) for server in (one, other)]
            table = await start_game(one)
            seat, waiting = await table.movers()
            async with feed_of(table.players[waiting].on(other)) as feed:
                await table.act(type="pass")
                while await heard(feed) != ("turn", table.id):
                    pass

            rebuilding = asyncio.create_task(run.command("rebuild", *where))
            await table.surrender(seat)
            assert (await rebuilding)[0] == 0
            for server in one, other:
                assert [game["id"] for game in (await server.get("/games?status=ended"))["games"]] == [
                    table.id
                ]
            assert await execute(hosted.url(), LEDGER_SIZE) == 5

            assert [await server.end() for server in (one, other)] == [0, 0]
            assert not any(map(is_running, followers))
            assert (await run.command("key", "rotate", *where))[0] == 0
            assert one.log == other.log == ""


@pytest.mark.slow
async def test_it_waits_out_an_outage_of_the_database(tmp_path):
    async with Processes(tmp_path) as run:
        cluster = await run.cluster()
        server = await run.serve("--database-url", cluster.url, "--follower=apart")
        table = await start_game(server)
        follower = await answering_follower(server)
        await cluster.kill()
        assert (await server.send("GET", "/games")).status == 503
        await cluster.start()

        async def is_healthy():
            return await server.health() == 200

        await eventually(is_healthy)
        assert await answering_follower(server) == follower
        await move_and_see_it_listed(table)
        assert "ERROR" not in server.log


@pytest.mark.slow
@pytest.mark.parametrize(("cores", "is_private", "followers"), [(1, False, 0), (2, True, 0), (2, False, 1)])
async def test_auto_starts_it_only_where_a_core_is_left(tmp_path, database_url, cores, is_private, followers):
    allowed = os.sched_getaffinity(0)
    if usable_cores() < cores:
        pytest.skip("this machine has too few cores")
    async with Processes(tmp_path) as run:
        where = ("--data", (await run.cluster()).data) if is_private else ("--database-url", database_url)
        os.sched_setaffinity(0, sorted(allowed)[:cores])
        try:
            server = await run.serve(*where, "--follower=auto")
        finally:
            os.sched_setaffinity(0, allowed)
        await start_game(server)
        if followers:
            await answering_follower(server)
        assert len(followers_of(server)) == followers
