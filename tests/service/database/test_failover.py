"""Real servers, while their Postgres stops, dies, loses its standby, freezes and is replaced."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from events.notes import Note
from events.receipt import Receipt
from events.store import ledger
from service.database import connect, open_untouched
from service.database.connecting import POOL_SIZE
from tests.support.api import eventually, start_game
from tests.support.metrics import figures
from tests.support.processes import Processes, until_accepted, url_of

WAITING = "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'SyncRep'"
HELD_UP = "SELECT count(*) FROM pg_stat_activity WHERE wait_event IN ('SyncRep', 'advisory')"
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


@pytest.mark.slow
async def test_nothing_is_signed_for_a_commit_whose_wait_someone_else_broke_off(tmp_path, start_server):
    async with Processes(tmp_path) as run:
        primary = await run.cluster()
        standby = await run.standby(primary)
        server = await start_server(database_url=primary.url)
        run.push_async_callback(server.stop)
        table = await start_game(server)
        move = await table.good_action()
        await server.site.jobs.stop()
        hasty = await run.enter_async_context(open_untouched(primary.url))
        await hasty.execute("SET synchronous_commit = local")
        await fill(server.site.pool)
        await standby.stop()

        sending = asyncio.create_task(table.send(*move))
        await eventually(lambda: primary.sql(WAITING))
        await primary.sql("SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE wait_event = 'SyncRep'")
        assert (await sending).status == 503

        async def held_up(*requests):
            async def all_wait():
                return await primary.sql(HELD_UP) == len(asked)

            asked.extend(map(asyncio.create_task, requests))
            await eventually(all_wait)

        asked = []
        await held_up(table.send(*move), server.send("GET", f"{table.path}/record"))
        await ledger.sequence(hasty, server.site.signer.name, 100)
        await held_up(server.send("GET", "/ledger/checkpoint"))
        assert not any(request.done() for request in asked)

        await standby.start()
        retry, record, checkpoint = await asyncio.gather(*asked)
        assert retry.ok()["receipt"] == record.ok()["receipt"]
        await eventually(lambda: is_stored(standby, retry.ok()["receipt"]))
        assert checkpoint.body.splitlines()[1] == b"4"  # creation, two joins and the move


async def fill(pool):
    """A new connection would wait for the standby by itself."""
    async with AsyncExitStack() as filling:
        for _ in range(POOL_SIZE):
            await filling.enter_async_context(pool.acquire())


@pytest.mark.slow
async def test_an_old_primary_that_still_answers_gets_nobody_refused(tmp_path, start_server, monkeypatch):
    async with Processes(tmp_path) as run:
        primary = await run.cluster()
        standby = await run.standby(primary)
        behind = await start_server(database_url=url_of(primary, standby))
        run.push_async_callback(behind.stop)
        await behind.site.jobs.stop()
        await fill(behind.site.pool)
        assert (await behind.send("GET", "/games/nosuchgame")).refusal == (404, "not_found")
        await standby.promote()
        ahead = await start_server(database_url=standby.url)
        run.push_async_callback(ahead.stop)
        table = await start_game(ahead)

        monkeypatch.setattr("service.http.confirming.CONFIRM_SECONDS", 0.2)
        new_token = {"Authorization": f"Bearer {table.players[0].token}"}
        answers = await asyncio.gather(
            behind.send("GET", table.path), behind.send("GET", "/me", headers=new_token)
        )
        assert [answer.status for answer in answers] == [503, 503]

        async def has_found_the_game():
            status = (await behind.send("GET", table.path)).status
            assert status in (200, 503)
            return status == 200

        await eventually(has_found_the_game)


@pytest.mark.slow
async def test_a_connection_that_waits_for_a_silent_host_finds_a_standby_promoted_meanwhile(tmp_path):
    async with Processes(tmp_path) as run:
        primary = await run.cluster()
        standby = await run.standby(primary, synchronous=False)
        await standby.configure(log_connections="on")
        primary.freeze()
        url = f"{url_of(primary, standby)}&connect_timeout=60"
        connecting = [asyncio.create_task(connect(url)) for _ in range(3)]
        await eventually(lambda: standby.layout.log.read_text().count("application_name=vortejo") > 3)
        await standby.promote()
        for connection in await asyncio.gather(*connecting):
            assert await connection.fetchval("SELECT NOT pg_is_in_recovery()")
            connection.terminate()
