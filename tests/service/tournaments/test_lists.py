"""What a list of tournaments leaves out."""

from tests.support.tournaments import members

TERMS = {"name": "Ligo", "system": "swiss", "invited": ["Bo"]}


async def listed(server, query):
    return [(it["id"], it["part"]) for it in (await server.get(f"/tournaments?{query}"))["tournaments"]]


async def test_a_declined_tournament_leaves_the_guest_until_an_organiser_asks_again(server):
    ana, bo, cilla = await members(server, "Ana", "Bo", "Cilla")
    cup = (await ana.post("/tournaments", {**TERMS, "ruleset": "classic"}))["id"]
    path = f"/tournaments/{cup}"
    await bo.post(f"{path}/decline")
    assert (await cilla.send("POST", f"{path}/invite", {"invited": ["Bo"]})).status == 403
    own = await bo.get(f"{path}/me")
    assert (own["part"], own["may"], await listed(server, "player=Bo")) == (None, ["join"], [])
    await ana.post(f"{path}/invite", {"invited": ["Bo"]})
    assert (await bo.get(f"{path}/me"))["part"] == "invited"
    assert await listed(server, "player=Bo") == [(cup, "invited")]


async def test_tournaments_take_the_filters_of_games(server):
    ana, _ = await members(server, "Ana", "Bo")
    first, second = [
        (await ana.post("/tournaments", {**TERMS, "ruleset": name}))["id"] for name in ("classic", "vortludo")
    ]
    assert await listed(server, "ruleset=classic") == [(first, None)]
    assert await listed(server, f"tournament={second}") == [(second, None)]
    assert await listed(server, "ruleset=chess") == await listed(server, "tournament=none") == []
