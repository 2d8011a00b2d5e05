"""A server that falls silent while it holds a lock does not hold up the others."""

import asyncio

import asyncpg
import pytest

from events.store.locks import Lock
from service.database import DATABASE_AWAY
from service.log import evictions
from tests.support.api import eventually, start_game
from tests.support.postgres import execute

LEDGER = f"SELECT pg_advisory_xact_lock({Lock.LEDGER})"
KEYS = f"SELECT pg_advisory_xact_lock({Lock.KEYS})"
FOLLOWING = """SELECT pg_advisory_xact_lock_shared(hashtext('read model'), hashtext('lobby'));
               SELECT FROM read_models FOR UPDATE"""
REBUILDING = "SELECT pg_advisory_xact_lock(hashtext('read model'), hashtext('lobby'))"
RESTORING = f"SELECT pg_advisory_xact_lock({Lock.MIGRATE})"
SOMEONE_WAITS = """SELECT count(*) FROM pg_stat_activity
                   WHERE wait_event_type = 'Lock' AND datname = current_database()"""


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(evictions, "LOOK_SECONDS", 0.05)
    monkeypatch.setattr(evictions, "SILENT_SECONDS", 0.5)


@pytest.fixture
async def holder(database_url):
    connection = await asyncpg.connect(database_url)
    await connection.execute("BEGIN")
    yield connection
    connection.terminate()


@pytest.fixture
async def looker(database_url):
    connection = await asyncpg.connect(database_url)
    yield connection
    connection.terminate()


@pytest.mark.parametrize(
    ("lock", "preparing"), [(LEDGER, False), (LEDGER, True), (KEYS, False), (FOLLOWING, False)]
)
async def test_games_start_and_are_listed_past_a_silent_holder(impatient, server, holder, lock, preparing):
    await holder.execute(lock)
    if preparing:
        await holder.prepare("SELECT 1")

    table = await start_game(server)

    assert [game["id"] for game in (await table.players[0].get("/games"))["games"]] == [table.id]
    with pytest.raises(DATABASE_AWAY):
        await holder.execute("COMMIT")


@pytest.mark.parametrize(("lock", "silence"), [(REBUILDING, 0), (RESTORING, 0), (LEDGER, 600)])
async def test_long_work_and_a_short_silence_are_waited_for(database_url, holder, looker, lock, silence):
    await holder.execute(lock)
    waiting = asyncio.create_task(execute(database_url, lock))
    await eventually(lambda: looker.fetchval(SOMEONE_WAITS))

    assert await evictions.evict(looker, silence) == 0
    await holder.execute("COMMIT")
    await waiting


async def test_a_holder_that_is_in_nobodys_way_is_left_alone(holder, looker):
    await holder.execute(LEDGER)

    assert await evictions.evict(looker, 0) == 0
