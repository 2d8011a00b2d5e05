from events.instant import HOUR
from tests.support.api import start_game
from tests.support.disputes import appoint, dispute
from tests.support.results import beat, overrule


async def inbox(player):
    return [(notice["kind"], notice["read"]) for notice in (await player.get("/me/notices"))["notices"]]


async def texts(player):
    return [notice["text"] for notice in (await player.get("/me/notices"))["notices"]]


async def test_a_turn_is_a_notice_while_it_lasts_and_costs_no_row(server, clock):
    table = await start_game(server)
    mover, other = (table.players[seat] for seat in await table.movers())
    assert await texts(mover) == [
        f"It is your turn at Vortludo against {other.name}. Move by 2026-03-03 10:00 UTC."
    ]
    assert await inbox(other) == []
    assert await mover.post("/me/notices/read") == {"unread": 0}
    clock.advance(36 * HOUR - 0.001)
    assert await inbox(mover) == [("your_turn", True)]
    clock.advance(0.001)
    assert await inbox(mover) == [("time_short", False)]
    await table.act(type="pass")
    assert (await inbox(mover), await inbox(other)) == ([], [("your_turn", False)])
    await table.act(type="pass")
    assert await inbox(mover) == [("your_turn", False)]
    assert await server.site.pool.fetchval("SELECT count(*) FROM notices") == 0


async def test_each_hears_what_concerns_them(server):
    ana, boris, arbiter = (
        await server.sign_up("Ana"),
        await server.sign_up("Boris"),
        await appoint(server, "Z"),
    )
    table = await beat(server, ana, boris, invited=["Boris"])
    await dispute(table, seat=1)
    later = await appoint(server, "Later")
    await overrule(table, arbiter, "void")
    assert await texts(ana) == [
        "An arbiter has ruled on your game of Vortludo against Boris: the game is void.",
        "A dispute has been opened about a game of Vortludo with Boris.",
        "Your game of Vortludo against Boris is over: you won.",
    ]
    assert (await texts(boris))[1:] == [
        "Your game of Vortludo against Ana is over: you lost.",
        "Ana invites you to a game of Vortludo.",
    ]
    assert (await inbox(arbiter), await inbox(later)) == ([("dispute_opened", False)], [])


async def test_a_tournament_invites_when_it_is_created_and_later(server):
    ana, boris, cico = [await server.sign_up(name) for name in ("Ana", "Boris", "Cico")]
    terms = {"name": "Printempo", "ruleset": "vortludo", "system": "swiss", "invited": ["Boris"]}
    path = f"/tournaments/{(await ana.post('/tournaments', terms))['id']}"
    await ana.post(f"{path}/invite", {"invited": ["Cico"]})
    for guest in boris, cico:
        [notice] = (await guest.get("/me/notices"))["notices"]
        assert (notice["text"], notice["path"]) == (
            "Ana invites you to the Vortludo tournament Printempo.",
            path,
        )


async def test_notices_have_pages_and_are_marked_one_by_one(server):
    ana, boris = await server.sign_up("Ana"), await server.sign_up("Boris")
    games = [
        (await ana.post("/games", {"ruleset": "vortludo", "invited": ["Boris"]}))["id"] for _ in range(3)
    ]
    first = await boris.get("/me/notices?limit=2")
    ids = [first["notices"][1]["id"], "no such notice"]
    assert await ana.post("/me/notices/read", {"ids": ids}) == {"unread": 0}
    assert (first["unread"], await boris.post("/me/notices/read", {"ids": ids})) == (3, {"unread": 2})
    rest = await boris.get(f"/me/notices?limit=2&after={first['next']}")
    assert ([notice["game"] for notice in first["notices"] + rest["notices"]], rest["next"]) == (
        games[::-1],
        None,
    )
    assert [read for _, read in await inbox(boris)] == [False, True, False]
