"""Real servers, while their Postgres stops, dies, loses its standby, freezes and is replaced."""

import asyncio

import pytest

from events.notes import Note
from events.receipt import Receipt
from service.database import connect
from tests.support.api import eventually, start_game
from tests.support.metrics import figures
from tests.support.processes import Processes, until_accepted, url_of

WAITING = "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'SyncRep'"
TIMEOUTS = "SELECT count(*) FROM events WHERE position('PlayerTimedOut' IN body) > 0"


async def is_stored(cluster, receipt):
    named = Receipt.parse(Note.parse(receipt).text)
    event = f"events WHERE stream = '{named.stream}' AND seq = {named.seq}"
    return named.hash == await cluster.sql(f"SELECT encode(sha256(body), 'hex') FROM {event}")


async def all_healthy(*servers):
    return all([await server.health() == 200 for server in servers])


async def test_play_timeouts_and_watchers_resume_after_postgres_stops_and_dies_in_a_sweep(tmp_path):
    async with Processes(tmp_path) as run:
        cluster = await run.cluster()
        server = await run.serve("--database-url", cluster.url)
        table = await start_game(server)
        watcher = await server.watch(table.id)
        move = await table.good_action()

        await cluster.stop()
        assert (await table.send(*move)).refusal == (503, "unavailable")
        assert await server.health() == 503
        counted = await figures(server)
        assert (counted["database_up"], counted["moves_failed_total"]) == (0, 1)
        await cluster.start()
        await until_accepted(table, *move)

        # The lock holds the sweep in the middle of storing its timeouts.
        hurried = [await start_game(server, players=table.players, move_seconds=1) for _ in range(3)]
        move = await table.good_action()
        blocker = await connect(cluster.url)
        await blocker.execute("BEGIN; SELECT FROM streams FOR UPDATE")
        await eventually(lambda: cluster.sql("SELECT count(*) FROM pg_locks WHERE NOT granted"))
        await cluster.kill()
        assert (await table.send(*move)).status == await server.health() == 503
        await cluster.start()
        await until_accepted(table, *move)

        async def all_timed_out():
            return await cluster.sql(TIMEOUTS) == len(hurried)

        await eventually(all_timed_out)
        events = (await server.get(f"{table.path}/events"))["events"]
        assert [await watcher.receive_json(timeout=10) for _ in events] == events
        assert await server.health() == 200
        assert "The database is away" in server.log
        assert 'File "' not in server.log, server.log


@pytest.mark.slow
async def test_no_receipted_action_is_lost_when_the_standby_is_promoted_in_mid_play(tmp_path):
    async with Processes(tmp_path) as run:
        primary = await run.cluster()
        standby = await run.standby(primary)
        both = url_of(primary, standby)
        one, two = await asyncio.gather(*(run.serve("--database-url", both) for _ in range(2)))
        players = [await one.sign_up("Ana"), (await one.sign_up("Bo")).on(two)]
        tables = [await start_game(one, players=players) for _ in range(4)]
        watcher = await two.watch(tables[0].id)
        for table in tables:
            await table.play(2)
        moves = [await table.good_action() for table in tables]

        # The first host goes silent with some moves receipted, and others on their way to it.
        def send(number):
            return asyncio.create_task(until_accepted(tables[number], *moves[number]))

        playing = [send(0), send(1)]
        await asyncio.wait(playing, return_when=asyncio.FIRST_COMPLETED)
        primary.freeze()
        playing += [send(2), send(3)]
        assert await asyncio.gather(one.health(), two.health()) == [503, 503]
        assert not playing[2].done()
        await standby.promote()
        await eventually(lambda: all_healthy(one, two))
        await asyncio.wait_for(asyncio.gather(*playing), 30)
        for table in tables:
            await until_accepted(table, *await table.good_action())
            assert all([await is_stored(standby, receipt) for receipt in table.receipts])
            assert (await table.view())["turn"] == 5

        events = (await one.get(f"{tables[0].path}/events"))["events"]
        assert [await watcher.receive_json(timeout=10) for _ in events] == events

        async def ledger_is_whole():
            return (await figures(two))["ledger_size"] == 4 * (3 + 4)  # creation, two joins, four turns

        await eventually(ledger_is_whole)


@pytest.mark.slow
async def test_a_commit_that_the_standby_lacks_gets_no_receipt(tmp_path, start_server, monkeypatch):
    monkeypatch.setattr("events.store.append.COMMIT_SECONDS", 0.7)
    async with Processes(tmp_path) as run:
        primary = await run.cluster()
        standby = await run.standby(primary)
        server = await start_server(database_url=url_of(primary, standby))
        run.push_async_callback(server.stop)
        table = await start_game(server)
        move, before = await table.good_action(), (await table.view())["seq"]
        await server.site.follower.settle()
        head = f"SELECT seq FROM streams WHERE id = '{table.id}'"
        monkeypatch.setattr("service.database.url.CONNECT_SECONDS", 0.5)
        await standby.stop()

        # Giving up on a commit must not cancel its wait, which would show it to a retry.
        with pytest.raises(TimeoutError):
            await server.site.pool.execute("INSERT INTO texts VALUES ('a', 'b', 'c')", timeout=0.1)
        assert (await table.send(*move)).status == 503
        assert await primary.sql(WAITING) >= 2
        assert await primary.sql("SELECT count(*) FROM texts") == 0
        assert await primary.sql(head) == before

        # After a restart the primary does show it, to anyone who does not first wait for the standby.
        await primary.kill()
        await primary.start()
        assert await primary.sql(head) > before
        answers = await asyncio.gather(table.send(*move), server.send("GET", f"{table.path}/record"))
        assert [answer.status for answer in answers] == [503, 503]

        await primary.kill()
        await standby.start()
        await standby.promote()
        monkeypatch.undo()
        assert await standby.sql(head) == before
        await until_accepted(table, *move)
        assert await is_stored(standby, table.receipts[-1])
