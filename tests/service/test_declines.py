"""Declining an invitation to a game or a tournament."""

import asyncio

import pytest

from tests.support.api import PASSWORD
from tests.support.feeds import KEEP_ALIVE, feed_of, heard
from tests.support.servers import START
from tests.support.tournaments import members

JOINING = {"entropy": "ab" * 32}
REFUSED = 409, "no_invitation"


@pytest.fixture
async def people(server):
    return await members(server, "Ana", "Bo", "Cilla", "Dan")


async def game(host, *guests, **terms):
    terms = {"ruleset": "triwordz", "invited": [guest.name for guest in guests], **terms}
    return f"/games/{(await host.post('/games', terms))['id']}"


async def tournament(host, *guests, **terms):
    terms = {"name": "Ligo", "ruleset": "vortludo", "system": "round-robin", **terms}
    created = await host.post("/tournaments", {"invited": [guest.name for guest in guests], **terms})
    return f"/tournaments/{created['id']}"


async def decliners(server, path):
    return [guest["name"] for guest in (await server.get(f"{path}/declines"))["declined"]]


async def told(host):
    notices = (await host.get("/me/notices?kinds=all"))["notices"]
    return [(it["people"][0]["name"], it["path"]) for it in notices if it["kind"] == "invitation_declined"]


async def own_games(player, more=""):
    return [f"/games/{it['id']}" for it in (await player.get(f"/games?player={player.id}{more}"))["games"]]


@pytest.mark.parametrize("version", [1, 2])
async def test_a_declined_game_leaves_the_guest_alone_until_they_join_after_all(server, people, version):
    ana, bo, cilla, _ = people
    wanted, unwanted = await game(cilla, bo), await game(ana, bo, format=version)
    seq = (await server.get(unwanted))["seq"]
    await asyncio.gather(*(bo.post(f"{unwanted}/decline") for _ in range(3)))
    assert await told(ana) == [("Bo", unwanted)]
    assert await server.get(f"{unwanted}/declines") == {
        "declined": [{"id": bo.id, "name": "Bo"}],
        "cannot_fill": True,
    }
    assert (await server.get(unwanted))["seq"] == seq
    assert [f"/games/{it['id']}" for it in (await bo.get("/me"))["invitations"]] == [wanted]
    assert await own_games(bo, "&limit=1") == await own_games(bo, "&status=open") == [wanted]
    assert await own_games(ana) == [unwanted]
    async with feed_of(bo) as feed:
        assert [await heard(feed), await heard(feed)] == [("invitation", wanted[7:]), KEEP_ALIVE]

    await bo.post(f"{unwanted}/join", JOINING)
    assert await server.get(f"{unwanted}/declines") == {"declined": [], "cannot_fill": False}
    assert await own_games(bo) == [unwanted, wanted]
    assert (await bo.send("POST", f"{unwanted}/decline")).refusal == REFUSED


async def test_only_a_guest_who_is_awaited_can_decline(server, people):
    ana, bo, cilla, dan = people
    for path in await game(ana, bo, cilla, seats=3), await tournament(ana, bo, cilla):
        assert [(await who.send("POST", f"{path}/decline")).refusal for who in (ana, dan)] == [REFUSED] * 2
        assert (await server.send("POST", f"{path}/decline")).status == 401
        await ana.post(f"{path}/cancel")
        assert (await bo.send("POST", f"{path}/decline")).refusal == REFUSED
        other_kind = f"/{'tournaments' if 'games' in path else 'games'}/{path.split('/')[2]}"
        assert (await bo.send("POST", f"{other_kind}/decline")).status == 404
        assert (await bo.send("GET", f"{other_kind}/declines")).status == 404
    assert await told(ana) == []


async def test_a_game_with_more_guests_than_seats_can_fill_until_the_last_declines(server, people):
    ana, bo, cilla, _ = people
    path = await game(ana, bo, cilla)
    await ana.post(f"{path}/join", JOINING)
    for guest, cannot_fill in (bo, False), (cilla, True):
        await guest.post(f"{path}/decline")
        assert (await server.get(f"{path}/declines"))["cannot_fill"] is cannot_fill
    await ana.post(f"{path}/cancel")
    await bo.post(f"{path}/decline")  # as after a lost answer
    assert (await server.get(f"{path}/declines"))["cannot_fill"] is False


async def test_each_fresh_invitation_to_a_tournament_can_be_declined_once(server, people):
    ana, bo, cilla, dan = people
    path = await tournament(ana, bo, cilla, dan, format=2)

    async def decline_twice():
        assert await decliners(server, path) == []
        for _ in range(2):
            await bo.post(f"{path}/decline")
        assert await decliners(server, path) == ["Bo"]

    await decline_twice()
    await bo.post(f"{path}/join", JOINING)
    assert await decliners(server, path) == []
    await bo.post(f"{path}/withdraw")
    assert (await bo.send("POST", f"{path}/decline")).refusal == REFUSED
    await ana.post(f"{path}/invite", {"invited": ["Bo"]})
    await decline_twice()
    for entrant in cilla, dan:
        await entrant.post(f"{path}/join", JOINING)
    await ana.post(f"{path}/start")
    await ana.post(f"{path}/invite", {"invited": ["Bo"]})
    await decline_twice()
    assert await told(ana) == [("Bo", path)] * 3


async def test_a_host_is_not_told_of_a_guest_whom_they_have_blocked(server, people):
    ana, bo, *_ = people
    path = await tournament(ana, bo)
    await ana.post("/me/blocks/Bo")
    await bo.post(f"{path}/decline")
    assert (await told(ana), await decliners(server, path)) == ([], ["Bo"])


async def test_declines_are_exported_and_go_with_the_account(server, people):
    ana, eva = people[0], await server.sign_up("Eva")
    paths = await game(ana, eva), await tournament(ana, eva)
    for path in paths:
        await eva.post(f"{path}/decline")
    assert sorted((await eva.get("/me/export"))["declines"], key=lambda it: not it["game"]) == [
        {"game": paths[0].split("/")[2], "tournament": None, "at": START},
        {"game": None, "tournament": paths[1].split("/")[2], "at": START},
    ]
    assert (await ana.get("/me/export"))["declines"] == []
    await eva.post("/me/erase", {"password": PASSWORD})
    assert [await decliners(server, path) for path in paths] == [[], []]
