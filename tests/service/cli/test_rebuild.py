import asyncio

import pytest

from projections.follow import read_models, rebuild
from tests.support.api import start_game
from tests.support.commands import run_beside
from tests.support.disputes import appoint
from tests.support.leagues import Secretary
from tests.support.results import beat, overrule
from tests.support.signing import Key, start_signed_game
from tests.support.tournaments import Club, members

CHANGES_BY_ITSELF = {"uptime"}


@pytest.fixture
def rebuilt(database_url):
    async def run(status=0):
        done = await run_beside("rebuild", "--database-url", database_url)
        assert done.exit_code == status, done.output
        return done.output

    return run


async def contents(site):
    """Of every table, so that a model which is added later is compared too."""
    await site.follower.settle()
    tables = await site.pool.fetch("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
    return {
        table: [row for [row] in await site.pool.fetch(f"SELECT it::text FROM {table} AS it ORDER BY 1")]
        for [table] in tables
        if table not in CHANGES_BY_ITSELF
    }


async def test_every_read_model_equals_what_it_was_even_from_nothing(server, rebuilt):
    site, arbiter = server.site, await appoint(server, "Arbiter")
    club = await Club.open(server, "swiss", "ABCD")
    await club.order("start")
    await club.hurry()
    [first, second] = await club.running()
    await first.play(4)
    await club.finish([first, second])
    await club.hurry()
    await overrule(first, arbiter, "changed", winners=[club.weaker_seat(first)])
    a, b, c, _ = club.players
    await overrule(await beat(server, a, b, invited=["B"]), arbiter, "void")
    await beat(server, c, b, a, ruleset="triwordz")
    await a.post("/games", {"ruleset": "vortludo"})
    signed = await start_signed_game(server, players=[a, b])
    await signed.act(type="pass")
    signed.keys[0] = Key()
    await signed.surrender(0)
    await (await Secretary.found(server, "EF")).order("start", {"season": 1})
    await b.post("/me/notices/read")
    await club.hurry()
    await site.jobs.stop()
    before = await contents(site)

    assert f"ratings: folded again from {len(before['ledger'])} appends" in await rebuilt()
    assert await contents(site) == before
    for model in read_models():
        async with site.pool.acquire() as connection:
            await model.clear(connection)
            assert await contents(site) != before, f"The games above give {model.name} nothing to rebuild."
            await rebuild(connection, model, lambda done, total: None)
    async with site.pool.acquire() as connection:
        for model in read_models():
            await model.clear(connection)
        await connection.execute("DELETE FROM streams")
        # In the other order than the command's, so that no model can lean on another's rows.
        for model in reversed(read_models()):
            await rebuild(connection, model, lambda done, total: None)
    assert {**await contents(site), "streams": before["streams"]} == before
    await rebuilt()
    assert await contents(site) == before


async def test_wrong_heads_are_repaired_and_play_goes_on(server, rebuilt, clock):
    players = await members(server, "A", "B")
    behind, timeless, _ = [await start_game(server, players=players, move_seconds=60) for _ in range(3)]
    db = server.site.pool
    await db.execute("UPDATE streams SET seq = 1, hash = '' WHERE id = $1", behind.id)
    await db.execute("UPDATE streams SET deadline = NULL WHERE id = $1", timeless.id)
    await db.execute("INSERT INTO streams VALUES ('phantom', 'game', 1, '', NULL)")
    assert "streams: 3 checked, 3 repaired" in await rebuilt()
    await behind.act(type="pass")
    clock.advance(62)
    await server.site.sweep()
    assert (await timeless.view())["result"]["reason"] == "timeout"
    await db.execute("INSERT INTO events (stream, seq, body) VALUES ('damaged', 1, '{')")
    assert "'damaged' cannot be folded" in await rebuilt(status=1)


async def test_games_that_end_during_a_rebuild_count_once(server, rebuilt):
    a, b = await members(server, "A", "B")
    games, running = 0, asyncio.create_task(rebuilt())
    while games < 3 or not running.done():
        await beat(server, a, b)
        await server.site.follower.settle()
        games += 1
    assert " 0 repaired" in await running
    profile = await server.get("/players/A")
    assert (profile["ratings"]["vortludo"]["games"], profile["results"]["vortludo"]["won"]) == (games, games)
    assert (await b.get("/me/notices"))["unread"] == min(games, 100)
