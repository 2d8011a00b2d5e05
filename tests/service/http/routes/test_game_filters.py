from itertools import product

import pytest

from projections.models import lobby
from tests.support.api import start_game
from tests.support.read_models import upgrade_again
from tests.support.results import beat
from tests.support.tournaments import Club


@pytest.mark.parametrize("is_upgraded", [False, pytest.param(True, marks=pytest.mark.slow)])
async def test_games_are_filtered_by_tournament_and_ruleset(server, is_upgraded):
    club = await Club.open(server, "round-robin", "ABC", together=True)
    a, b, c = club.players
    before = (await start_game(server, "classic", players=[a, b])).id
    await club.order("start")
    await club.hurry()
    tables = await club.running()
    [of_a_and_b] = [table for table in tables if c not in table.players]
    await club.finish([of_a_and_b])
    beside = (await beat(server, a, c)).id
    after = (await c.post("/games", {"ruleset": "classic"}))["id"]
    if is_upgraded:
        await upgrade_again(server)
    newest_first = [game["id"] for game in (await server.get("/games"))["games"]]
    paired = {table.id for table in tables}
    for query, wanted in {
        f"tournament={club.id}": paired,
        f"tournament={club.id}&status=ended": {of_a_and_b.id},
        f"tournament={club.id}&player=C&ruleset=vortludo": paired - {of_a_and_b.id},
        f"tournament={club.id}&ruleset=classic": set(),
        "ruleset=classic": {before, after},
        "ruleset=vortludo": {*paired, beside},
        "ruleset=vortludo&status=ended": {of_a_and_b.id, beside},
        "ruleset=classic&player=A": {before},
        "ruleset=classic&player=C&status=open": {after},
        "ruleset=chess": set(),
        "tournament=none": set(),
    }.items():
        found, following = [], ""
        while following is not None:
            page = await server.get(f"/games?{query}&limit=2&after={following}")
            found, following = found + [game["id"] for game in page["games"]], page["next"]
        assert found == [game for game in newest_first if game in wanted], query


@pytest.mark.slow
async def test_a_filtered_page_reads_none_of_the_games_that_it_leaves_out(server):
    table = await start_game(server)
    await server.site.follower.settle()
    async with server.site.pool.acquire() as db:
        # The 3,000 games of one tournament and ruleset lie under 3,000 newer ones.
        await db.execute(
            """INSERT INTO lobby
               SELECT n, n, 'ended', false, listing,
                      CASE WHEN n < 4000 THEN 'classic' ELSE 'triwordz' END,
                      CASE WHEN n < 4000 THEN 'a' ELSE 'b' END
               FROM lobby, generate_series(1000, 6999) AS n WHERE game = $1""",
            table.id,
        )
        await db.execute("ANALYZE")
        read = "SELECT sum(pg_stat_get_xact_tuples_returned(oid)) FROM pg_class WHERE relname LIKE 'lobby%'"
        for status, wanted in product((None, "ended"), ({"ruleset": "classic"}, {"tournament": "a"})):
            async with db.transaction():
                before = await db.fetchval(read)
                rows = await lobby.page(db, status=status, player=None, before=None, limit=10, **wanted)
                assert [row.position for row in rows] == list(range(3999, 3989, -1))
                assert await db.fetchval(read) - before < 50, (status, wanted)
