"""Listing finished games by when they ended."""

from events.store.migrate import MIGRATIONS
from projections.models import lobby
from tests.support.api import start_game
from tests.support.read_models import rebuild_model
from tests.support.tournaments import members


async def walked(server, query):
    found, after = [], ""
    while after is not None:
        page = await server.get(f"/games?status=ended&limit=1&{query}&after={after}")
        found, after = found + [game["id"] for game in page["games"]], page["next"]
    return found


async def test_pages_go_by_ending_on_request_also_after_an_upgrade_or_a_rebuild(server, clock):
    ana, bo, cy = await members(server, "Ana", "Bo", "Cy")
    tables = [await start_game(server, players=[each, bo]) for each in (ana, ana, cy, ana, ana)]
    for place, seconds in (3, 1), (1, 1), (2, 0), (0, 1):
        clock.advance(seconds)
        await tables[place].surrender(0)

    async def require_orders():
        for query, places in {
            "order=ended": [0, 2, 1, 3],
            "order=ended&player=Ana": [0, 1, 3],
            "player=Ana": [3, 1, 0],
        }.items():
            assert await walked(server, query) == [tables[place].id for place in places]

    await require_orders()
    await server.site.pool.execute(
        f"""ALTER TABLE lobby DROP unlisted, DROP disputes_until;
            ALTER TABLE lobby_people DROP disputes_until;
            DROP TABLE held_games; {(MIGRATIONS / "0031_seating.sql").read_text()}"""
    )
    await require_orders()
    await rebuild_model(server, lobby.MODEL)
    await require_orders()
    for query in "", "status=open", "status=ended&ruleset=classic":
        assert (await server.send("GET", f"/games?order=ended&{query}")).refusal == (400, "bad_query")
