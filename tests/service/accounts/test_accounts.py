import asyncio

import pytest

from service.accounts.players import WrongPassword, issue_token
from service.mail import addresses
from tests.support.api import PASSWORD, Api, eventually, start_game
from tests.support.commands import run_beside
from tests.support.disputes import dispute, surrendered
from tests.support.results import beat


def signing_in(server, password=PASSWORD, **more):
    return server.send("POST", "/tokens", {"name": "Ana", "password": password}, **more)


async def elsewhere(server, **more):
    return Api(server.session, server.url, (await signing_in(server, **more)).ok())


async def statuses(*places):
    return [(await place.send("GET", "/me")).status for place in places]


async def becomes(place, status):
    async def is_so():
        return await statuses(place) == [status]

    return await eventually(is_so)


async def test_a_new_password_signs_out_everywhere_else(server):
    here, there = await server.sign_up("Ana"), await elsewhere(server)
    old_hash = await server.site.pool.fetchval("SELECT password FROM players")
    wrong = await here.send("POST", "/me/password", {"password": "a guess", "new_password": "nova pasvorto"})
    assert (wrong.refusal, await statuses(here, there)) == ((403, "not_your_password"), [200, 200])
    await here.post("/me/password", {"password": PASSWORD, "new_password": "nova pasvorto"})
    assert await statuses(here, there) == [200, 401]
    assert [(await signing_in(server, typed)).status for typed in (PASSWORD, "nova pasvorto")] == [401, 201]
    with pytest.raises(WrongPassword):  # A sign-in that was being checked during the change.
        await issue_token(server.site.pool, here.id, checked=old_hash)


async def test_tokens_are_listed_and_revoked_by_their_owner_alone(server):
    here, boris = await server.sign_up("Ana"), await server.sign_up("Boris")
    third, phone = await elsewhere(server), await elsewhere(server, headers={"User-Agent": "Phone"})
    listed = (await here.get("/me/tokens"))["tokens"]
    assert ([token["current"] for token in listed], listed[0]["client"]) == ([False, False, True], "Phone")
    path = f"/me/tokens/{listed[0]['id']}"
    assert (await boris.send("DELETE", path)).refusal == (404, "not_found")
    for gone, left in (
        (path, [200, 200, 401]),
        ("/me/tokens/others", [200, 401, 401]),
        ("/me/tokens/current", [401, 401, 401]),
    ):
        assert (await here.send("DELETE", gone)).status == 204
        assert await statuses(here, third, phone, boris) == [*left, 200]


async def test_an_operator_resets_suspends_restores_and_erases(server, operator):
    ana = await server.sign_up("Ana")
    await beat(server, ana, await server.sign_up("Boris"))
    assert await operator("suspend", "ANA") == "Ana is now suspended."
    assert await becomes(ana, 403)
    assert (await signing_in(server)).refusal == (403, "suspended")
    [leader] = (await server.get("/leaderboards/vortludo"))["players"]
    assert (leader["place"], leader["player"]["name"]) == (1, "Boris")
    assert await operator("restore", "Ana") == "Ana is no longer suspended."
    assert await becomes(ana, 200)
    password = await operator("reset-password", "Ana")
    assert await becomes(ana, 401)
    assert [(await signing_in(server, typed)).status for typed in (PASSWORD, password)] == [401, 201]
    assert "--yes" in await operator("erase", "Ana", status=2)
    assert await operator("erase", "Ana", "--yes") == "Ana has been erased."
    assert "no player called" in await operator("reset-password", "Ana", status=2)


async def test_an_invitation_admits_as_many_as_it_was_made_for(start_server, operator):
    server = await start_server(sign_up="invited")

    async def sign_up(name, invitation):
        body = {"name": name, "password": PASSWORD, "invitation": invitation}
        return (await server.send("POST", "/players", body)).refusal

    assert await server.get("/sign-up") == {"sign_up": "invited", "mail": False}
    links = await operator("invite", "--count", 3, "--uses", 2, "--public-url", "https://club.example/")
    first, second, third = links.splitlines()
    page, _, token = first.partition("#")
    assert page == "https://club.example/sign-up"
    assert await sign_up("Ana", None) == (403, "invitation_needed")
    assert await sign_up("Ana", token) == (201, None)
    assert await sign_up("ana", token) == (409, "name_taken")
    rush = await asyncio.gather(sign_up("B", first), sign_up("C", first))
    assert sorted(rush) == [(201, None), (403, "bad_invitation")]
    assert await operator("withdraw-invitations") == "Invitations withdrawn: 2."
    assert await sign_up("D", second) == await sign_up("D", third) == (403, "bad_invitation")
    late = await operator("invite")
    await server.site.pool.execute("UPDATE sign_up_invitations SET expires = expires - interval '14 days'")
    assert await sign_up("D", late) == (403, "bad_invitation")


async def test_what_is_exported_is_erased_and_every_chain_still_verifies(server, tmp_path):
    db, personal = server.site.pool, ("Anastazja", "anastazja@example.org", "My cat walked on the keys.")
    ana, boris = await server.sign_up(personal[0]), await server.sign_up("Boris")
    await addresses.claim(db, ana.id, personal[1])
    ended = await beat(server, ana, boris, invited=["Boris"])
    await dispute(ended, statement=personal[2])
    running = await start_game(server, players=[ana, boris])
    waiting = await ana.post("/games", {"ruleset": "vortludo"})
    terms = {"name": "Cup", "ruleset": "vortludo", "system": "swiss"}
    own, other = [f"/tournaments/{(await host.post('/tournaments', terms))['id']}" for host in (ana, boris)]
    await ana.post(f"{other}/join")

    data = await ana.get("/me/export")
    assert (data["player"]["name"], data["mail"]["pending"]) == personal[:2]
    assert {text["text"] for text in data["texts"]} == {personal[2], "Cup"}
    assert [(each["name"], each["part"]) for each in data["tournaments"]] == [
        ("Cup", "active"),
        ("Cup", None),
    ]
    assert [game["id"] for game in data["games"]] == [waiting["id"], running.id, ended.id]
    assert (data["notices"][-1]["outcome"], data["history"]["vortludo"][0]["rating"]) == ("won", 1579)

    assert (await ana.send("POST", "/me/erase", {"password": "a guess"})).status == 403
    await ana.post("/me/erase", {"password": PASSWORD})
    assert await statuses(ana) == [401]
    for [table] in await db.fetch("SELECT tablename FROM pg_tables WHERE schemaname = 'public'"):
        held = repr([tuple(row) for row in await db.fetch(f"TABLE {table}")]).lower()
        assert not [text for text in personal if text.lower() in held], table
    view = await running.view(1)
    assert (view["result"]["winners"], view["seats"][0]["player"]["name"]) == ([1], "(erased)")
    assert [(await server.get(path))["status"] for path in (f"/games/{waiting['id']}", own)] == [
        "cancelled"
    ] * 2
    events = (await server.get(f"{other}/record"))["events"]
    assert events[-1]["event"]["type"] == "EntrantWithdrew"
    # Boris fell to 1421 and then won by her surrender, which had a chance of 1 / (1 + e^(5.27 / 12.84)).
    # That adds 30 * (65.07 / 12.84) * (1 - 0.399) = 91.
    assert (await server.get("/players/Boris"))["ratings"]["vortludo"]["rating"] == 1421 + 91
    assert await db.fetchval("SELECT count(*) FROM notices WHERE player = $1", ana.id) == 0
    audited = await run_beside("audit", server.url, "--state", tmp_path / "audit.json")
    assert audited.exit_code == 0, audited.output


async def test_a_request_that_meets_its_own_accounts_erasure_is_no_fault(server):
    table = await surrendered(server)
    loser, pool = table.players[0], server.site.pool
    body = {"kind": "score", "statement": "Please look again."}
    async with pool.acquire() as erasing, erasing.transaction():
        await erasing.execute("DELETE FROM players WHERE id = $1", loser.id)
        sent = asyncio.create_task(loser.send("POST", f"{table.path}/disputes", body))
        blocked = "SELECT true FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND query ~ 'INTO texts'"
        await eventually(lambda: pool.fetchval(blocked))
    assert (await sent).refusal == (503, "unavailable")
    assert (await server.get(f"{table.path}/disputes"))["disputes"] == []
