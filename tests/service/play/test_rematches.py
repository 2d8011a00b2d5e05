"""Which game counts as the rematch of a finished one."""

from tests.support.api import start_game
from tests.support.tournaments import members

NONE = {"terms": None, "game": None, "creator": None, "joined": False}


async def test_only_a_later_game_with_the_same_players_and_terms_is_the_rematch(server, clock):
    ana, bo, cy = await members(server, "Ana", "Bo", "Cy")
    played = {"ruleset": "triwordz", "rated": False, "move_seconds": 3600, "format": 2}
    await ana.post("/games", {**played, "invited": ["Bo"]})
    clock.advance(1)
    table = await start_game(server, players=[ana, bo], **played)
    path = f"{table.path}/rematch"
    assert await bo.get(path) == NONE
    await table.surrender(0)
    assert await cy.get(path) == NONE

    terms = (await ana.get(path))["terms"]
    assert {**played, "invited": ["Bo"], "seats": 2, "bots": []}.items() <= terms.items()
    changes = {"rated": True}, {"move_seconds": 30}, {"bank_seconds": 60}, {"seats": 3}, {"format": 1}
    for change in (
        *changes,
        {"invited": ["Bo", "Cy"]},
        {"ruleset": "classic", "options": {}, "dictionary": None},
    ):
        await ana.post("/games", terms | change)
    await cy.post("/games", terms)
    assert (await bo.get(path))["game"] is None

    game = (await ana.post("/games", terms))["id"]
    await ana.post(f"/games/{game}/join")
    found = [await each.get(path) for each in (ana, bo)]
    assert [(it["game"], it["creator"], it["joined"]) for it in found] == [
        (game, ana.id, True),
        (game, ana.id, False),
    ]
    await bo.post(f"/games/{game}/decline")
    assert (await bo.get(path))["game"] is None


async def test_a_rematch_stays_one_while_it_is_played(server):
    ana, bo = await members(server, "Ana", "Bo")
    table = await start_game(server, players=[ana, bo])
    await table.surrender(0)
    path = f"{table.path}/rematch"
    again = await start_game(server, players=[ana, bo], invited=["Bo"])
    found = [await each.get(path) for each in (ana, bo)]
    assert [(it["game"], it["joined"]) for it in found] == [(again.id, True)] * 2
    await again.surrender(0)
    assert (await ana.get(path))["game"] is None
