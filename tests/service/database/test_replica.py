"""Finished games from a real replica, and records that caches may keep."""

import pytest

from service.errors import Unusable
from tests.support.api import eventually, start_game
from tests.support.damage import GARBLED, damage
from tests.support.processes import Processes

DISPUTE = {"kind": "score", "statement": "My cat surrendered."}


@pytest.mark.slow
async def test_a_replica_serves_finished_games_and_never_an_old_one(tmp_path, start_server):
    async with Processes(tmp_path) as run:
        primary = await run.cluster()
        replica = await run.standby(primary, synchronous=False)
        server = await start_server(database_url=primary.url, replica_url=replica.url)
        run.push_async_callback(server.stop)
        finished = await start_game(server)
        damaged, disputed, live = [await start_game(server, players=finished.players) for _ in range(3)]
        await finished.surrender(0)
        await damaged.surrender(0)
        await damage(server.site.pool, damaged.id, 5, GARBLED)
        await disputed.surrender(0)
        paths = [finished.path + part for part in ("", "?seq=3", "/events?after=2", "/turns")]
        paths.append(f"{damaged.path}/events")
        answers = [await server.get(path) for path in paths]
        unsettled = await start_game(server, players=finished.players)
        await server.site.follower.settle()
        await server.site.jobs.stop()
        await unsettled.surrender(0)
        await eventually(lambda: server.site.replica.copy_of(unsettled.id))

        await replica.sql("SELECT pg_wal_replay_pause()")
        await eventually(lambda: replica.sql("SELECT pg_get_wal_replay_pause_state() = 'paused'"))
        await disputed.players[0].post(f"{disputed.path}/disputes", DISPUTE)
        record = await server.get(f"{disputed.path}/record")
        assert "DisputeOpened" in [entry["event"]["type"] for entry in record["events"]]

        await primary.stop()
        assert [await server.get(path) for path in paths] == answers
        assert (await server.send("GET", live.path)).status == 503
        # For all that the replica knows, a failover may yet lose an ending that is not in the ledger.
        assert (await server.send("GET", unsettled.path)).status == 503
        assert (await server.send("GET", damaged.path)).refusal == (500, "damaged_record")
        await primary.start()
        await replica.stop()
        assert [await server.get(path) for path in paths] == answers


async def test_a_replica_url_that_could_never_work_is_refused_and_one_that_is_down_is_not(
    start_server, tmp_path
):
    with pytest.raises(Unusable, match=r"Cannot use the database replica\.db"):
        await start_server(replica_url="replica.db")
    table = await start_game(await start_server(replica_url=f"postgresql://me@/games?host={tmp_path}"))
    await table.surrender(0)
    assert (await table.view())["status"] == "ended"


async def test_a_finished_record_keeps_its_tag_until_it_grows_or_a_name_goes(server):
    table = await start_game(server)

    async def ask(tag='"none"'):
        await server.site.follower.settle()
        return await server.send("GET", f"{table.path}/record", headers={"If-None-Match": tag})

    live = await ask("*")
    assert (live.status, live.headers["Cache-Control"], "ETag" in live.headers) == (200, "no-store", False)

    await table.surrender(0)
    first = await ask()
    assert first.headers["Cache-Control"] == "public, no-cache"
    await start_game(server, players=table.players)
    same = await ask(f'"other", {first.headers["ETag"]}')
    assert (same.status, same.body, same.headers["ETag"]) == (304, b"", first.headers["ETag"])

    await table.players[0].post(f"{table.path}/disputes", DISPUTE)
    longer = await ask(first.headers["ETag"])
    assert len(longer.ok()["events"]) > len(first.json["events"])

    await server.site.pool.execute("DELETE FROM players WHERE id = $1", table.players[1].id)
    server.site.directory.forget()
    erased = await ask(longer.headers["ETag"])
    assert table.players[1].name in longer.json["names"].values()
    assert table.players[1].name not in erased.ok()["names"].values()
