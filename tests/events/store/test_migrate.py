import asyncio

import asyncpg
import pytest

from events.store.locks import Lock, locked
from events.store.migrate import MIGRATIONS, NewerDatabase, migrate
from tests.support.postgres import fresh_database


@pytest.fixture
async def pool(cluster_url):
    async with fresh_database(cluster_url) as url, asyncpg.create_pool(url, min_size=2, max_size=2) as pool:
        yield pool


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "0001_steps.sql").write_text("CREATE TABLE steps (run serial, step integer)")
    return tmp_path


def add_steps(folder, *numbers):
    for number in numbers:
        (folder / f"{number}_step.sql").write_text(f"INSERT INTO steps (step) VALUES ({number})")


async def start(pool, *folder):
    async with pool.acquire() as connection:
        await migrate(connection, *folder)


async def steps(pool):
    return await pool.fetchval("SELECT ARRAY(SELECT step FROM steps ORDER BY run)")


async def test_two_servers_migrate_an_empty_database_at_once(pool):
    await asyncio.gather(start(pool), start(pool))
    applied = await pool.fetchval("SELECT array_agg(name ORDER BY number) FROM migrations")
    assert applied == sorted(file.name for file in MIGRATIONS.iterdir())
    assert await pool.fetchval("SELECT count(*) FROM ledger") == 0


def test_migrations_are_numbered_without_a_gap():
    numbers = sorted(int(file.name[:4]) for file in MIGRATIONS.iterdir())
    assert numbers == list(range(1, len(numbers) + 1))


async def test_files_run_once_by_number_even_when_a_lower_one_comes_late(pool, folder):
    add_steps(folder, 10, 9)
    await start(pool, folder)
    add_steps(folder, 11, 2)
    await start(pool, folder)
    assert await steps(pool) == [9, 10, 2, 11]


async def test_with_nothing_to_do_the_lock_is_not_awaited(pool, folder):
    await start(pool, folder)
    async with pool.acquire() as other, locked(other, Lock.MIGRATE), pool.acquire() as connection:
        await connection.execute("SET lock_timeout = 1")
        await migrate(connection, folder)
        add_steps(folder, 2)
        with pytest.raises(asyncpg.LockNotAvailableError):
            await migrate(connection, folder)


async def test_a_failure_undoes_the_whole_upgrade(pool, folder):
    await start(pool, folder)
    add_steps(folder, 2)
    (folder / "3_step.sql").write_text("SELECT 1 / 0")
    with pytest.raises(asyncpg.DivisionByZeroError):
        await start(pool, folder)
    assert await steps(pool) == []
    add_steps(folder, 3)
    await start(pool, folder)
    assert await steps(pool) == [2, 3]


async def test_a_newer_database_is_refused_untouched(pool, folder):
    add_steps(folder, 2)
    await start(pool, folder)
    (folder / "2_step.sql").unlink()
    add_steps(folder, 3)
    with pytest.raises(NewerDatabase, match=r"newer release.*2_step\.sql"):
        await start(pool, folder)
    assert await steps(pool) == [2]


async def test_two_files_cannot_share_a_number(pool, folder):
    add_steps(folder, 1)
    with pytest.raises(ValueError, match="same number"):
        await start(pool, folder)
