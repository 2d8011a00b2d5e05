"""Appends need not commit in the order in which they began."""

import asyncio

from tests.support.api import eventually, start_game

# It stops one game's append after its rows are written, and before its commit.
HOLD = """
    CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql
    AS $$ BEGIN PERFORM pg_advisory_xact_lock(1887); RETURN NULL; END $$;
    CREATE TRIGGER hold AFTER INSERT ON outbox
    FOR EACH ROW WHEN (NEW.stream = '{game}') EXECUTE FUNCTION hold()
"""
HELD = """
    SELECT count(*) FROM pg_locks JOIN pg_database ON database = pg_database.oid
    WHERE datname = current_database() AND objid = 1887 AND NOT granted
"""


async def test_read_models_get_an_append_that_commits_after_a_later_one(server, start_server):
    async def ended():
        return {game["id"] for game in (await other.get("/games?status=ended"))["games"]}

    other, pool = await start_server(), server.site.pool
    slow = await start_game(server)
    quick = await start_game(other, players=[player.on(other) for player in slow.players])
    await other.site.follower.settle()
    await pool.execute(HOLD.format(game=slow.id))
    async with pool.acquire() as holder, holder.transaction():
        await holder.execute("SELECT pg_advisory_xact_lock(1887)")
        held = asyncio.create_task(slow.surrender(0))
        await eventually(lambda: pool.fetchval(HELD))
        await quick.surrender(0)
        assert await ended() == {quick.id}
    await held
    assert await ended() == {quick.id, slow.id}
