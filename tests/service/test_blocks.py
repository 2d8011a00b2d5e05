"""What a block stops, and what it leaves alone."""

import pytest

from projections.follow import rebuild
from projections.models import notices
from service.blocks import feature
from service.limits import Quota
from tests.support.api import PASSWORD, start_game
from tests.support.disputes import dispute
from tests.support.feeds import KEEP_ALIVE, feed_of, heard
from tests.support.mail import ANA, invite, post_office
from tests.support.servers import START
from tests.support.tournaments import members

LEAGUE = {"name": "Ligo", "ruleset": "vortludo", "system": "round-robin"}


@pytest.fixture
async def people(server):
    return await members(server, "Ana", "Pest", "Cilla")


async def inbox(player):
    shown = (await player.get("/me/notices?kinds=all"))["notices"]
    return [(notice["kind"], notice["people"][0]["name"]) for notice in shown if not notice["reminder"]]


async def invitations(player):
    return [game["id"] for game in (await player.get("/me"))["invitations"]]


async def test_a_block_is_listed_once_for_its_owner_and_goes_with_either_account(server, monkeypatch):
    ana, pest, cilla = [await server.sign_up(name) for name in ("Ana", "Pest", "Cilla")]
    monkeypatch.setattr(feature, "BLOCKED", Quota("blocked players", 1))
    for name in "pest", pest.id:
        await ana.post(f"/me/blocks/{name}")
    listed = [{"player": {"id": pest.id, "name": "Pest"}, "since": START}]
    assert (await ana.get("/me/blocks"))["blocks"] == (await ana.get("/me/export"))["blocks"] == listed
    assert (await pest.get("/me/blocks"))["blocks"] == (await pest.get("/me/export"))["blocks"] == []
    assert [
        (await ana.send("POST", f"/me/blocks/{name}")).refusal for name in ("Ana", "Nobody", "Cilla")
    ] == [
        (422, "blocking_yourself"),
        (404, "not_found"),
        (429, "too_many"),
    ]

    await pest.post("/me/blocks/Cilla")
    await cilla.post("/me/blocks/Ana")
    await pest.post("/me/erase", {"password": PASSWORD})
    assert [*map(tuple, await server.site.pool.fetch("SELECT blocker, blocked FROM blocks"))] == [
        (cilla.id, ana.id)
    ]


async def test_every_way_to_invite_is_refused_whole_until_the_block_is_lifted(server, people):
    ana, pest, cilla = people
    league = await pest.post("/tournaments", LEAGUE)
    await ana.post("/me/blocks/Pest")
    guests = {"invited": ["Cilla", " ANA "]}
    requests = {
        "/games": {"ruleset": "triwordz", "seats": 3, **guests},
        "/tournaments": LEAGUE | guests,
        f"/tournaments/{league['id']}/invite": guests,
    }
    for path, body in requests.items():
        refused = await pest.send("POST", path, body)
        assert (refused.refusal, refused.json["facts"]) == ((403, "not_invitable"), {"name": "Ana"})
    assert await server.site.pool.fetchval("SELECT count(*) FROM events") == 1
    own = await ana.send("POST", "/games", {"ruleset": "vortludo", "invited": ["Pest"]})
    assert own.refusal == (422, "guest_blocked")

    for _ in range(2):
        (await ana.send("DELETE", "/me/blocks/Pest")).ok()
    for path, body in requests.items():
        await pest.post(path, body)
    assert len(await inbox(ana)) == len(await inbox(cilla)) == 3


async def test_invitations_that_were_waiting_leave_the_inbox_the_feed_and_me_for_good(server, people):
    ana, pest, cilla = people
    unwanted, wanted = (await invite(pest, ana))["id"], (await invite(cilla, ana))["id"]
    league = await pest.post("/tournaments", LEAGUE | {"invited": ["Ana", "Cilla"]})
    await ana.post("/me/blocks/Pest")
    assert await inbox(ana) == [("invited", "Cilla")]
    async with server.site.pool.acquire() as connection:
        await rebuild(connection, notices.MODEL, lambda done, total: None)
    assert await inbox(ana) == [("invited", "Cilla")]
    assert await inbox(cilla) == [("tournament_invited", "Pest")]
    assert await invitations(ana) == [wanted]

    (await ana.send("DELETE", "/me/blocks/Pest")).ok()
    assert await invitations(ana) == [unwanted, wanted]
    await ana.post("/me/blocks/Pest")
    async with feed_of(ana) as feed:
        assert [await heard(feed), await heard(feed)] == [("invitation", wanted), KEEP_ALIVE]
        await pest.post(f"/games/{unwanted}/cancel")
        await cilla.post(f"/games/{wanted}/cancel")
        assert await heard(feed) == ("cancelled", wanted)
    assert (await pest.post(f"/tournaments/{league['id']}/remove", {"player": "Ana"}))["seq"] == 2


async def test_mail_that_is_still_queued_is_dropped(start_server, clock):
    async with post_office() as office:
        await office.open()
        server = await start_server(**office.settings)
        ana = await office.subscriber(server, "Ana", ANA)
        office.data_answers = ["451 Try later"] * 2
        for host in await members(server, "Pest", "Cilla"):
            await invite(host, ana)
        assert await office.collect(server)
        office.data_answers = []
        await ana.post("/me/blocks/Pest")
        clock.advance(3600)
        [mail] = await office.collect(server)
        assert "Cilla" in mail.get_content()


async def test_a_blocked_player_gets_no_new_seat_at_the_blockers_game(people):
    ana, pest, cilla = people
    taken, free, others = [
        f"/games/{(await host.post('/games', {'ruleset': 'triwordz', 'seats': 3}))['id']}/join"
        for host in (ana, ana, cilla)
    ]
    receipt = (await pest.post(taken))["receipt"]
    await ana.post("/me/blocks/Pest")
    assert (await pest.send("POST", free)).refusal == (403, "not_welcome")
    assert (await pest.post(taken))["receipt"] == receipt
    await ana.post(others)
    assert len([seat for seat in (await pest.post(others))["seats"] if seat["player"]]) == 2


async def test_play_disputes_and_pairings_go_on(server, people):
    ana, pest, _ = people
    table = await start_game(server, players=[pest, ana], invited=["Ana"])
    await ana.post("/me/blocks/Pest")
    await pest.post("/me/blocks/Ana")
    await table.act(type="pass")
    async with feed_of(ana) as feed:
        await table.surrender(0)
        while await heard(feed) != ("ended", table.id):
            pass
    path, _ = await dispute(table, statement="She was lucky.")
    assert (await ana.get(path))["statements"][0]["statement"]["text"] == "She was lucky."
    assert await inbox(ana) == [("dispute_opened", "Pest"), ("game_over", "Pest")]

    league = f"/tournaments/{(await ana.post('/tournaments', LEAGUE))['id']}"
    for player in ana, pest:
        await player.post(f"{league}/join")
    await ana.post(f"{league}/start")
    [game] = (await server.get("/games?status=playing"))["games"]
    assert {seat["player"]["name"] for seat in game["seats"]} == {"Ana", "Pest"}


async def test_a_block_takes_back_the_blockers_own_invitation_to_a_game(server):
    ana, pest = await server.sign_up("Ana"), await server.sign_up("Pest")
    await ana.post("/games", {"ruleset": "vortludo", "invited": ["Pest"]})
    assert len((await pest.get("/me/notices"))["notices"]) == 1
    await ana.post(f"/me/blocks/{pest.id}")
    assert ((await pest.get("/me"))["invitations"], (await pest.get("/me/notices"))["notices"]) == ([], [])
