import asyncio

import pytest

from service.audit.server import Server
from tests.support.commands import run_beside
from tests.support.disputes import appoint, surrendered
from tests.support.results import beat, overrule
from tests.support.tournaments import Club, members


@pytest.fixture
def audited(server, tmp_path):
    async def run(status):
        done = await run_beside("audit", server.url, "--state", tmp_path / "audit.json")
        assert done.exit_code == status, done.output
        return done.output

    return run


async def test_ratings_follow_from_the_records_until_one_is_altered(server, audited, database_url):
    club = await Club.open(server, "round-robin", "AB")
    await club.order("start")
    await club.hurry()
    await club.finish()
    assert (await server.get("/players/A"))["ratings"]["vortludo"]["rating"] == 1579  # with no move made
    a, b = club.players
    ruled = await beat(server, a, b)
    await beat(server, b, a)
    await surrendered(server, players=[a, b])
    await overrule(ruled, await appoint(server, "Arbiter"), "changed", winners=[1])
    await club.hurry()
    assert "ratings follow from the records: 2." in await audited(0)
    for change, finding in (
        ("UPDATE ratings SET mu = mu + 0.1 WHERE player = $1", f"leaderboard gives player {a.id} the rating"),
        ("UPDATE rating_history SET mu = 30 WHERE player = $1 AND games = 1", f"history of player {a.id}"),
        ("UPDATE ratings SET provisional = false WHERE player = $1", "out of order"),
        ("DELETE FROM ratings WHERE player = $1", f"leaves out player {a.id}"),
    ):
        await server.site.pool.execute(change, a.id)
        assert finding in await audited(1)
        await run_beside("rebuild", "--database-url", database_url)
    await audited(0)


async def test_results_and_rulings_that_come_during_an_audit_are_no_fault(server, audited, monkeypatch):
    a, b, c = await members(server, "A", "B", "C")
    arbiter, loop, ask = await appoint(server, "Arbiter"), asyncio.get_running_loop(), Server.json
    tables = [await beat(server, a, b), await beat(server, b, c)]
    one_at_a_time = asyncio.Lock()

    async def play_on():
        async with one_at_a_time:
            await overrule(tables[-2], arbiter, "changed", winners=[1])
            tables.append(await beat(server, c, a))

    async def after_more_play(self, path, *rest):
        if path.startswith(("/players", "/leaderboards/triwordz", "/ledger/entries")):
            await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(play_on(), loop))
        return await ask(self, path, *rest)

    monkeypatch.setattr(Server, "json", after_more_play)
    assert "ratings follow from the records: 3." in await audited(0)
    assert len(tables) >= 7
