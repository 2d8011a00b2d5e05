"""Who may take a seat: what views and lists say beforehand, games by link, and games held for a creator."""

import json

import pytest

from projections.models import notices
from service.limits import Quota
from service.play import admission
from service.play.feature import Gameplay
from tests.support.feeds import KEEP_ALIVE, feed_of, heard
from tests.support.read_models import rebuild_model
from tests.support.records import verdict_on
from tests.support.tournaments import members

PUBLIC_LISTS = [
    f"/games?{status}&{other}"
    for status in ("", "status=open")
    for other in ("", "player=Ana", "player=Bo", "ruleset=triwordz", "player=Ana&ruleset=triwordz")
]


async def hosted(host, **terms):
    """The path of a game in which its creator sits."""
    path = f"/games/{(await host.post('/games', {'ruleset': 'triwordz', **terms}))['id']}"
    await host.post(f"{path}/join")
    return path


async def listed_at(viewer, address):
    return [f"/games/{game['id']}" for game in (await viewer.get(address))["games"]]


async def secret_of(creator, path):
    link = (await creator.get(path))["seating"]["link"]
    assert link.startswith(f"{path}#join=")
    return link.partition("=")[2]


async def test_the_view_and_the_lobby_foretell_each_join(server, monkeypatch):
    monkeypatch.setattr(admission, "BOT_GAMES", Quota("unfinished games with bots", 1))
    ana, bo, cy, pest = await members(server, "Ana", "Bo", "Cy", "Pest")
    await ana.post(f"/me/blocks/{pest.id}")
    await cy.post("/games", {"ruleset": "triwordz", "bots": [1]})
    cases = [
        ({"seats": 3, "invited": ["Bo"]}, cy, None),
        ({"invited": ["Bo"]}, bo, None),
        ({"invited": ["Bo"]}, cy, "not_invited"),
        ({}, pest, "not_welcome"),
        ({"seats": 3, "bots": [1]}, cy, "too_many"),
    ]
    for terms, visitor, refusal in cases:
        path = await hosted(ana, **terms)
        [in_list] = (await visitor.get("/me/lobby?limit=1"))["games"]
        for seating in (await visitor.get(path))["seating"], in_list["seating"]:
            assert (seating["may_join"], seating["refusal"]) == (refusal is None, refusal), terms
            assert (seating["may_decline"], seating["may_cancel"]) == (visitor is bo, False)
        assert (await visitor.send("POST", f"{path}/join")).refusal[1] == refusal


async def test_only_the_present_view_of_an_open_game_has_seating(server):
    ana, bo = await members(server, "Ana", "Bo")
    path = await hosted(ana, invited=["Bo"])
    assert (await ana.get(path))["seating"] == {
        "may_join": False,
        "refusal": "already_seated",
        "may_decline": False,
        "may_cancel": True,
        "awaited": [{"id": bo.id, "name": "Bo"}],
        "link": path,
    }
    assert (await server.get(path))["seating"]["refusal"] == "not_invited"
    assert (await ana.get(f"{path}?seq=1"))["seating"] is None
    assert (await bo.post(f"{path}/join"))["seating"] is None


async def test_a_game_by_link_is_unlisted_and_takes_a_stranger_only_with_its_secret(server):
    ana, bo, cy, di = await members(server, "Ana", "Bo", "Cy", "Di")
    other = await secret_of(di, await hosted(di, by_link=True))
    path = await hosted(ana, seats=3, invited=["Bo"], by_link=True)
    secret = await secret_of(ana, path)
    for address in PUBLIC_LISTS:
        assert await listed_at(ana, address) == [], address
        own = address.replace("/games", "/me/lobby")
        assert [await listed_at(each, own) for each in (ana, bo, cy)] == [[path], [path], []], address
    assert [game["by_link"] for game in (await ana.get("/me/export"))["games"]] == [True]

    for link, code in (
        (None, "link_needed"),
        (secret[:-1], "wrong_link"),
        (other, "wrong_link"),
        ("ŝ", "wrong_link"),
    ):
        assert (await cy.send("POST", f"{path}/join", {"link": link})).refusal == (403, code)
        assert (await cy.post(f"{path}/link", {"link": link or ""}))["refusal"] == code
    assert (await server.post(f"{path}/link", {"link": secret}))["may_join"]
    joined = await cy.post(f"{path}/join", {"link": secret})
    assert (await cy.post(f"{path}/join"))["receipt"] == joined["receipt"]
    assert (await di.send("POST", f"{path}/join", {"link": secret})).refusal == (403, "not_invited")

    seen = [joined, await server.get("/ledger/entries"), await server.get("/metrics", root="")]
    for viewer in server, bo, cy:
        seen += [await viewer.get(path + part) for part in ("", "/events", "/record", "/turns")]
    assert secret not in json.dumps(seen)

    assert (await bo.post(f"{path}/join"))["status"] == "playing"
    assert await listed_at(server, "/games") == [path]
    assert (await di.send("POST", f"{path}/link", {"link": secret})).refusal == (409, "not_open")
    assert verdict_on(await server.get(f"{path}/record"), keys=[server.site.signer.verifier]).sound


async def test_a_game_by_link_needs_format_2(server):
    ana = await server.sign_up("Ana")
    refused = await ana.send("POST", "/games", {"ruleset": "classic", "by_link": True, "format": 1})
    assert refused.refusal == (422, "not_in_format")


@pytest.mark.parametrize("terms", [{}, {"bots": [1]}])
async def test_a_game_is_held_for_its_creator_and_withdrawn_if_they_never_join(server, clock, terms):
    ana, bo = await members(server, "Ana", "Bo")
    asked = {"ruleset": "triwordz", "seats": 3, **terms}
    made = [await ana.post("/games", asked | more) for more in ({}, *[{"creator_joins": True}] * 2)]
    as_released, joined, orphan = (f"/games/{view['id']}" for view in made)
    assert await listed_at(server, "/games") == await listed_at(bo, "/me/lobby") == [as_released]
    assert await listed_at(ana, "/me/lobby?player=Ana") == [orphan, joined, as_released]
    assert (await bo.send("POST", f"{orphan}/join")).refusal == (403, "not_invited")

    clock.advance(299)
    await server.app[Gameplay].holds.withdraw_overdue()
    await ana.post(f"{joined}/join")
    assert await listed_at(server, "/games") == [joined, as_released]
    clock.advance(1)
    await server.app[Gameplay].holds.withdraw_overdue()
    statuses = [(await server.get(path))["status"] for path in (as_released, joined, orphan)]
    assert statuses == ["open", "open", "cancelled"]
    assert await server.site.pool.fetchval("SELECT count(*) FROM held_games") == 0


async def test_guests_hear_of_a_held_game_when_its_creator_joins_and_never_if_it_is_withdrawn(server, clock):
    ana, bo = await members(server, "Ana", "Bo")
    asked = (
        "/games",
        {"ruleset": "triwordz", "seats": 3, "bots": [1], "invited": ["Bo"], "creator_joins": True},
    )

    async def known_to_guest():
        inbox, waiting = await bo.get("/me/notices"), await bo.get("/me")
        return [
            [notice["game"] for notice in inbox["notices"]],
            [game["id"] for game in waiting["invitations"]],
            [game["id"] for game in (await bo.get("/me/lobby?player=Bo"))["games"]],
        ]

    await ana.post(*asked)
    async with feed_of(bo) as feed:
        assert await heard(feed) == KEEP_ALIVE
        clock.advance(300)
        joined = (await ana.post(*asked))["id"]
        assert await known_to_guest() == [[]] * 3
        await server.app[Gameplay].holds.withdraw_overdue()
        await ana.post(f"/games/{joined}/join")
        while (line := await heard(feed)) == KEEP_ALIVE:
            pass
        assert line == ("invitation", joined)
    assert await known_to_guest() == [[joined]] * 3
    before = await bo.get("/me/notices")
    await rebuild_model(server, notices.MODEL)
    assert await bo.get("/me/notices") == before


async def test_a_creation_that_is_repeated_after_the_join_withdraws_nothing(server, clock):
    ana = await server.sign_up("Ana")
    asked = "/games", {"ruleset": "classic", "creator_joins": True}
    path = f"/games/{(await ana.post(*asked, headers={'Idempotency-Key': 'one'}))['id']}"
    await ana.post(f"{path}/join")
    await ana.post(*asked, headers={"Idempotency-Key": "one"})
    assert await listed_at(server, "/games") == [path]
    clock.advance(300)
    await server.app[Gameplay].holds.withdraw_overdue()
    assert (await server.get(path))["status"] == "open"
