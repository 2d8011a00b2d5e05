"""The private parts of asyncpg that we lean on. Run these before changing its pin."""

import asyncio
import tomllib
from pathlib import Path

import asyncpg
import pytest

from service.database import open_database, open_untouched
from tests.support.api import eventually

ROOT = Path(__file__).parents[3]


def test_no_other_asyncpg_than_the_tested_one_can_be_installed():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert f"asyncpg=={asyncpg.__version__}" in project["dependencies"]


async def test_a_query_that_is_given_up_is_not_cancelled(database_url, monkeypatch):
    monkeypatch.setattr("service.database.standby.PATIENCE_SECONDS", 60)
    async with open_untouched(database_url) as ours, open_untouched(database_url) as other:
        await other.execute("SELECT pg_advisory_lock(1)")
        with pytest.raises(TimeoutError):
            await ours.execute("SELECT pg_advisory_lock(1); CREATE TABLE finished ()", timeout=0.1)
        await asyncio.sleep(0.3)  # in which a request to cancel would arrive
        await other.execute("SELECT pg_advisory_unlock(1)")
        assert await ours.fetchval("SELECT to_regclass('finished') IS NOT NULL")


async def test_we_hang_up_on_one_that_does_not_finish(database_url):
    async with open_untouched(database_url) as ours:
        with pytest.raises(TimeoutError):
            await ours.execute("SELECT pg_sleep(60)", timeout=0.1)
        assert await eventually(ours.is_closed)


async def cancel_once_prepared(pool, monkeypatch):
    """The task hears of its cancellation just as Postgres has answered that the query is prepared."""
    prepare = asyncpg.Connection._get_statement

    async def prepare_and_cancel(*arguments, **options):
        await prepare(*arguments, **options)
        raise asyncio.CancelledError

    async with pool.acquire() as connection:
        with monkeypatch.context() as patch:
            patch.setattr(asyncpg.Connection, "_get_statement", prepare_and_cancel)
            with pytest.raises(asyncio.CancelledError):
                await connection.execute("DELETE FROM uptime WHERE since = $1", None)


async def send_a_bad_argument(pool, monkeypatch):
    with pytest.raises(asyncpg.DataError):
        await pool.execute("DELETE FROM uptime WHERE since = $1", "no time")


async def send_no_rows(pool, monkeypatch):
    await pool.executemany("DELETE FROM uptime WHERE since = $1", iter([]))


@pytest.mark.parametrize("give_up", [cancel_once_prepared, send_a_bad_argument, send_no_rows])
async def test_a_query_that_is_prepared_and_never_run_leaves_no_lock(database_url, monkeypatch, give_up):
    async with open_database(database_url) as pool, pool.acquire() as other:
        await give_up(pool, monkeypatch)
        await other.execute("LOCK TABLE uptime NOWAIT; SELECT")


async def test_a_snapshot_can_follow_a_query_for_no_rows(database_url):
    async with open_database(database_url) as pool, pool.acquire() as connection:
        await connection.executemany("DELETE FROM uptime WHERE since = $1", [])
        async with connection.transaction(isolation="repeatable_read"):
            assert await connection.fetchval("SHOW transaction_isolation") == "repeatable read"


async def test_a_rollback_that_fails_leaves_no_transaction_and_no_error(database_url, monkeypatch, caplog):
    """A statement's timeout can strike the ROLLBACK itself."""
    execute = asyncpg.Connection.execute

    def fail_instead(connection, query):
        return execute(connection, "SELECT 1 / 0")

    async with open_database(database_url) as pool:
        async with pool.acquire() as connection:
            await (transaction := connection.transaction()).start()
            with monkeypatch.context() as patch:
                patch.setattr(asyncpg.Connection, "execute", fail_instead)
                with pytest.raises(asyncpg.DivisionByZeroError):
                    await transaction.rollback()
        async with pool.acquire() as connection:
            assert not connection.is_in_transaction()
    assert [record.message for record in caplog.records if record.levelname == "ERROR"] == []
