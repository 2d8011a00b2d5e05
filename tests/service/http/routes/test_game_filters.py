import pytest

from tests.support.api import start_game
from tests.support.read_models import upgrade_again
from tests.support.results import beat
from tests.support.tournaments import Club


@pytest.mark.parametrize("is_upgraded", [False, True])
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
