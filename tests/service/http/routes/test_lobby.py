import asyncio

import pytest

from projections.follow import ReadModel, rebuild
from projections.models import lobby
from tests.support.api import eventually, start_game


def ids(page):
    return [game["id"] for game in page["games"]]


async def test_a_listed_game_agrees_with_its_view_at_once_after_every_action(server):
    table = await start_game(server, "triwordz", seats=3)
    for step in (table.play(4), table.surrender(1), table.play(2), table.surrender(2)):
        await step
        view, [listed] = await server.get(table.path), (await server.get("/games"))["games"]
        for field in ("id", "status", "seq", "turn", "to_move", "deadline", "result"):
            assert listed[field] == view[field]
        assert listed["seats"] == [
            {key: seat[key] for key in ("player", "score", "out", "bank")} for seat in view["seats"]
        ]


async def test_lists_filter_by_status_and_player_and_page_newest_first(server):
    ended = await start_game(server)
    await ended.surrender(0)
    playing = await start_game(server)
    ana = playing.players[0]
    waiting = [(await ana.post("/games", {"ruleset": "classic"}))["id"] for _ in range(3)][::-1]

    assert ids(await server.get("/games?status=ended")) == [ended.id]
    assert ids(await server.get(f"/games?status=playing&player={ana.id}")) == [playing.id]
    first = await server.get("/games", params={"player": ana.name.upper(), "limit": 2})
    second = await server.get("/games", params={"player": ana.name, "limit": 2, "after": first["next"]})
    assert (ids(first) + ids(second), second["next"]) == ([*waiting, playing.id], None)
    assert await server.get("/games?status=cancelled&player=&after=") == {"games": [], "next": None}


async def test_me_lists_what_waits_for_me(server):
    table = await start_game(server)
    mover, other = (table.players[seat] for seat in await table.movers())
    invitation = await mover.post("/games", {"ruleset": "vortludo", "invited": [other.name]})
    mine, theirs = await mover.get("/me"), await other.get("/me")
    assert (mine["player"]["name"], ids(mine), mine["invitations"]) == (mover.name, [table.id], [])
    assert (ids(theirs), [game["id"] for game in theirs["invitations"]]) == ([], [invitation["id"]])
    await table.act(type="pass")
    assert (ids(await mover.get("/me")), ids(await other.get("/me"))) == ([], [table.id])


async def test_a_read_model_killed_in_mid_batch_ends_equal_to_a_rebuild(server):
    site, table = server.site, await start_game(server)
    await site.follower.settle()
    async with site.pool.acquire() as blocker, blocker.transaction():
        # The batch has written `lobby` by the time it waits for this table.
        await blocker.execute("LOCK lobby_people")
        await table.play(2)
        await table.surrender(0)
        kill = """SELECT count(pg_terminate_backend(pid)) FROM pg_stat_activity
                  WHERE datname = current_database() AND wait_event = 'relation'"""
        await eventually(lambda: site.pool.fetchval(kill))
    followed = await server.get("/games?status=ended")
    assert [seat["score"] for seat in followed["games"][0]["seats"]] == [
        seat["score"] for seat in (await table.view())["seats"]
    ]
    async with site.pool.acquire() as connection:
        await rebuild(connection, lobby.MODEL, lambda done, total: None)
    assert await server.get("/games?status=ended") == followed


async def test_lists_go_on_answering_during_a_rebuild(server):
    table = await start_game(server)
    before, cleared, go_on = await server.get("/games"), asyncio.Event(), asyncio.Event()

    async def clear_and_wait(connection):
        await lobby.MODEL.clear(connection)
        cleared.set()
        await go_on.wait()

    async with server.site.pool.acquire() as connection:
        slow = ReadModel("lobby", lobby.MODEL.apply, clear_and_wait)
        rebuilding = asyncio.create_task(rebuild(connection, slow, lambda done, total: None))
        await cleared.wait()
        await table.surrender(0)
        assert await server.get("/games") == before
        go_on.set()
        await rebuilding
    assert ids(await server.get("/games?status=ended")) == [table.id]


@pytest.mark.parametrize(("status", "player"), [("playing", None), (None, "ana"), ("playing", "ana")])
async def test_a_page_reads_none_of_the_games_that_it_leaves_out(server, status, player):
    table = await start_game(server)
    await server.site.follower.settle()
    async with server.site.pool.acquire() as db:
        # Ana's 3,000 running games lie under 3,000 newer ones that have ended.
        await db.execute(
            f"""INSERT INTO lobby
                SELECT n, n, CASE WHEN n < 4000 THEN 'playing' ELSE 'ended' END, false, listing
                FROM lobby, generate_series(1000, 6999) AS n WHERE game = '{table.id}';
                INSERT INTO lobby_people
                SELECT position, CASE status WHEN 'playing' THEN 'ana' ELSE 'bo' END, status FROM lobby;
                ANALYZE"""
        )
        read = "SELECT sum(pg_stat_get_xact_tuples_returned(oid)) FROM pg_class WHERE relname LIKE 'lobby%'"
        async with db.transaction():
            before = await db.fetchval(read)
            rows = await lobby.page(db, status=status, player=player, before=None, limit=10)
            assert [row.position for row in rows] == list(range(3999, 3989, -1))
            assert await db.fetchval(read) - before < 50
