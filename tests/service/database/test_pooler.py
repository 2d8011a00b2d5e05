"""A real PgBouncer, in each of its modes."""

import asyncio
import re

import asyncpg
import pytest

from service.backup.key_rotation import rotate_key
from service.backup.save import back_up
from service.database import open_untouched
from service.errors import Unusable
from tests.support.api import start_game
from tests.support.hosted import hosted_postgres, pgbouncer
from tests.support.postgres import execute
from tests.support.processes import Processes

pytestmark = pytest.mark.slow

LEFT_BEHIND = """
    SELECT FROM pg_prepared_statements
    UNION SELECT FROM pg_settings WHERE source = 'session' AND name IN ('TimeZone', 'lock_timeout')
"""


@pytest.fixture
def hosted():
    with hosted_postgres() as hosted:
        yield hosted


def advice(mode):
    return f"behind PgBouncer or a like pooler in {mode} mode.* Set pool_mode = session"


@pytest.mark.parametrize("mode", ["transaction", "statement"])
async def test_shared_sessions_are_refused_at_the_start(hosted, mode, tmp_path, start_server):
    with pgbouncer(hosted, pool_mode=mode) as pooler:
        async with Processes(tmp_path) as run:
            for command in (["serve", "--port=0", "--workers=2"], ["rebuild"], ["backup", tmp_path / "file"]):
                status, output = await run.command(*command, "--database-url", pooler.url())
                assert (status, len(output.splitlines())) == (2, 1), output
                assert re.search(advice(mode), output)
        with pytest.raises(Unusable, match=advice(mode)):
            await start_server(replica_url=pooler.url())
    assert await execute(hosted.url(), "SELECT to_regclass('migrations')") is None


@pytest.mark.parametrize("busy", [False, True], ids=["quiet", "busy"])
@pytest.mark.parametrize(
    "settings", [{}, {"server_round_robin": 1}, {"default_pool_size": 1}], ids=["latest", "in turn", "one"]
)
async def test_however_sessions_are_handed_out_and_nothing_is_left_in_them(hosted, settings, busy):
    async def another_client(queries):
        connection = await asyncpg.connect(pooler.url())
        for _ in range(queries):
            await connection.execute("SELECT pg_sleep(0.005)")
        await connection.close()

    with pgbouncer(hosted, pool_mode="transaction", **settings) as pooler:
        await asyncio.gather(*(another_client(3) for _ in range(4)))
        others = asyncio.gather(*(another_client(100 * busy) for _ in range(4)))
        for _ in range(10):
            with pytest.raises(Unusable, match=advice("transaction")):
                async with open_untouched(pooler.url()):
                    pass
        await others
        connection = await asyncpg.connect(pooler.url())
        for _ in range(6):
            assert await connection.execute(LEFT_BEHIND) == "SELECT 0"
        await connection.close()


@pytest.mark.parametrize("renaming", [0, 1])
async def test_session_mode_works(hosted, renaming, start_server, key_file, tmp_path):
    await execute(hosted.url(), "ALTER DATABASE vortejo SET default_transaction_isolation = serializable")
    with pgbouncer(
        hosted, pool_mode="session", default_pool_size=40, application_name_add_host=renaming
    ) as it:
        url = it.url("connect_timeout=30&tcp_user_timeout=9000")
        one, other = [await start_server(database_url=url, replica_url=url) for _ in range(2)]
        heard = asyncio.Event()
        await other.site.wake_ups.listening.wait()
        other.site.wake_ups.on("test", lambda keys: keys and heard.set())
        one.site.wake_ups.send("test", "key")
        await heard.wait()
        table = await start_game(one)
        await table.play(4)
        await table.surrender(0)
        assert [game["id"] for game in (await other.get("/games?status=ended"))["games"]] == [table.id]
        assert (await other.site.replica.copy_of(table.id)).confirmed
        await back_up(url, key_file, tmp_path / "backup")
        with pytest.raises(Unusable, match="is using this database"):
            await rotate_key(url, key_file)
        for server in (one, other):
            await server.stop()
        assert await rotate_key(url, key_file)


async def test_session_mode_with_no_session_to_spare_is_not_mistaken(hosted):
    with pgbouncer(hosted, pool_mode="session", default_pool_size=1) as pooler:
        async with open_untouched(pooler.url()) as connection:
            assert await connection.fetchval("SELECT 1") == 1
