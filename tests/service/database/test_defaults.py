"""Databases whose defaults are not Postgres's own."""

import asyncio
from datetime import datetime
from urllib.parse import urlsplit

import pytest

from service.backup.archive import open_backup
from service.backup.restore import restore
from service.backup.save import back_up
from service.database import open_database, open_untouched
from service.errors import Unusable
from tests.support.api import eventually, start_game
from tests.support.postgres import execute, fresh_database
from tests.support.processes import Processes

TIMEOUTS = [
    "statement_timeout",
    "lock_timeout",
    "idle_session_timeout",
    "idle_in_transaction_session_timeout",
]
ODD = {
    "default_transaction_isolation": "serializable",
    "default_transaction_deferrable": "on",
    "TimeZone": "'Pacific/Chatham'",
    "DateStyle": "'SQL, DMY'",
    "IntervalStyle": "sql_standard",
    "search_path": '"Our Club", public',
    "bytea_output": "escape",
    "extra_float_digits": "-10",
    "client_encoding": "LATIN1",
    "standard_conforming_strings": "off",
    "array_nulls": "off",
    "transform_null_equals": "on",
    "quote_all_identifiers": "on",
    "synchronous_commit": "off",
    **dict.fromkeys(TIMEOUTS, "'20s'"),
}


async def set_defaults(url, **settings):
    name = urlsplit(url).path[1:]
    await execute(url, *(f"ALTER DATABASE {name} SET {it} = {value}" for it, value in settings.items()))


async def shown(url, *names):
    async with open_untouched(url) as connection:
        return [await connection.fetchval(f"SHOW {name}") for name in names]


@pytest.mark.parametrize("level", ["'repeatable read'", "serializable"])
async def test_a_request_that_meets_another_change_of_its_row_succeeds(start_server, database_url, level):
    await set_defaults(database_url, default_transaction_isolation=level)
    server = await start_server()
    player = await server.sign_up("Ana")
    [token] = (await player.get("/me/tokens"))["tokens"]
    async with open_untouched(database_url) as other:
        await other.execute("BEGIN; UPDATE tokens SET player = player")
        signing_out = asyncio.create_task(player.send("DELETE", f"/me/tokens/{token['id']}"))
        await eventually(lambda: other.fetchval("SELECT count(*) FROM pg_locks WHERE NOT granted"))
        await other.execute("COMMIT")
    assert (await signing_out).status == 204


async def test_a_site_lives_and_moves_with_every_default_odd(cluster_url, start_server, key_file, tmp_path):
    async with fresh_database(cluster_url) as url, fresh_database(cluster_url) as second:
        await execute(url, 'CREATE SCHEMA "Our Club"')
        for each in (url, second):
            await set_defaults(each, **ODD)
        server = await start_server(database_url=url, replica_url=url)
        ended = await start_game(server, players=[await server.sign_up(name) for name in ("Ĉiela", "Ŝanco")])
        await ended.play(2)
        await ended.surrender(0)
        waiting = await start_game(server, players=ended.players)
        due = datetime.fromisoformat((await waiting.view())["deadline"])
        await server.site.follower.settle()
        paths = ["/games", "/leaderboards/vortludo", f"{ended.path}/record", waiting.path]
        answers = [await server.get(path) for path in paths]
        assert [row["rating"] for row in answers[1]["players"]] == [1579, 1421]
        deadline = "SELECT deadline FROM streams WHERE id = $1"
        assert await server.site.pool.fetchval(deadline, waiting.id) == due
        await back_up(url, key_file, tmp_path / "backup")
        await server.stop()

        with open_backup(tmp_path / "backup") as backup:
            await restore(second, key_file, backup)
        server = await start_server(database_url=second)
        await server.site.follower.settle()
        assert [await server.get(path) for path in paths] == answers
        await server.stop()


async def test_defaults_that_would_cut_work_short_or_lose_it_are_overridden(database_url):
    await set_defaults(database_url, **ODD)
    assert await shown(database_url, "synchronous_commit", "TimeZone") == ["on", "UTC"]
    assert await shown(database_url, *TIMEOUTS) == ["0"] * 4


async def test_a_stricter_commit_stays_and_so_does_a_timeout_in_the_url(database_url):
    await set_defaults(database_url, synchronous_commit="remote_apply", lock_timeout=1)
    url = f"{database_url}&options=-c%20statement_timeout%3D1min"
    assert await shown(url, "synchronous_commit", *TIMEOUTS[:2]) == ["remote_apply", "1min", "0"]


@pytest.mark.parametrize("migrated", [False, True])
async def test_a_read_only_database_is_refused(cluster_url, migrated_template, migrated):
    async with fresh_database(cluster_url, migrated_template if migrated else None) as url:
        await set_defaults(url, default_transaction_read_only="on")
        with pytest.raises(Unusable, match="Turn default_transaction_read_only off"):
            async with open_database(url):
                pass


async def test_a_read_only_database_can_be_backed_up(server, database_url, key_file, tmp_path):
    await set_defaults(database_url, default_transaction_read_only="on")
    await back_up(database_url, key_file, tmp_path / "backup")
    assert (tmp_path / "backup").stat().st_size


async def test_a_url_that_asks_for_read_write_passes_over_a_read_only_host(database_url):
    url = f"{database_url}&target_session_attrs=read-write"
    assert await shown(url, "transaction_read_only") == ["off"]
    await set_defaults(database_url, default_transaction_read_only="on")
    with pytest.raises(Unusable, match=r"None of the hosts match.*read-write"):
        await shown(url)


async def test_a_search_path_with_no_schema_is_refused(database_url):
    await set_defaults(database_url, search_path="nowhere")
    with pytest.raises(Unusable, match="search_path names no schema"):
        async with open_database(database_url):
            pass


async def test_a_database_that_skips_triggers_and_foreign_keys_is_refused(database_url):
    await set_defaults(database_url, session_replication_role="replica")
    with pytest.raises(Unusable, match="Set session_replication_role to origin"):
        async with open_database(database_url):
            pass


@pytest.mark.slow
async def test_a_replica_serves_although_it_cannot_run_the_default_isolation(tmp_path, start_server):
    async with Processes(tmp_path) as run:
        primary = await run.cluster()
        await set_defaults(primary.url, default_transaction_isolation="serializable")
        replica = await run.standby(primary, synchronous=False)
        server = await start_server(database_url=primary.url, replica_url=replica.url)
        run.push_async_callback(server.stop)
        table = await start_game(server)
        await table.surrender(0)
        assert await eventually(lambda: server.site.replica.copy_of(table.id))
