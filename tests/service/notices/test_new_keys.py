"""The keys that have signed in a player's name: their list, and the notice of each first use."""

from events.instant import HOUR, MINUTE
from projections.follow import rebuild
from projections.models import player_keys
from tests.support.api import PASSWORD, start_game
from tests.support.mail import ANA, post_office
from tests.support.signing import Key, start_signed_game
from tests.support.tournaments import Club, members


async def key_notices(player):
    listed = (await player.get("/me/notices?kinds=all"))["notices"]
    return [notice for notice in listed if notice["kind"] == "new_key"]


async def test_a_key_is_listed_with_its_first_use_its_last_and_its_count(server, clock):
    ana, bo = await members(server, "Ana", "Bo")
    first = await start_signed_game(server, players=[ana, bo])
    clock.advance(MINUTE)
    await first.act(type="pass")
    await first.act(type="pass")
    (await first.send(0, {"type": "surrender"})).ok()
    await start_game(server, players=[ana, bo])
    clock.advance(HOUR)
    # Bo may have copied Ana's key, but what he signs with it is no part of her history.
    second = await start_signed_game(server, players=[bo, ana], keys=[first.keys[0]] * 2)

    hers = {
        "key": first.keys[0].public,
        "first_used": "2026-03-01T10:00:00.000Z",
        "last_used": "2026-03-01T11:01:00.000Z",
        "count": 3,
        "game": first.id,
        "tournament": None,
        "league": None,
        "seq": 2,
    }
    assert await server.get("/players/ana/keys") == {"keys": [hers], "total": 1, "next": None}
    assert (await server.get("/players/Ana"))["keys"] == (await ana.get("/me/export"))["keys"] == [hers]
    his = (await server.get(f"/players/{bo.id}/keys"))["keys"]
    assert [(used["key"], used["count"], used["game"]) for used in his] == [
        (first.keys[0].public, 1, second.id),
        (first.keys[1].public, 2, first.id),
    ]
    assert len(await key_notices(ana)) == 1
    assert (await server.send("GET", "/players/Nobody/keys")).refusal == (404, "not_found")


async def test_a_first_key_is_no_alarm_and_a_later_one_is_told_beside_the_ending_that_it_signed(server):
    table = await start_signed_game(server)
    ana, own, other = table.players[0], table.keys[0], Key()
    table.keys[0] = other
    await table.surrender(0)

    later, first = await key_notices(ana)
    assert (first["key"], first["first_key"], first["path"]) == (own.public, True, table.path)
    assert first["text"].endswith(f"your first key, {own.public[:8]}. There is nothing that you need to do.")
    assert (later["key"], later["first_key"], later["game"]) == (other.public, False, table.id)
    assert later["text"].startswith(f"A new key, {other.public[:8]}, has signed in your name at Vortludo.")
    assert "If it was not you, change your password" in later["text"]

    page = await ana.get("/me/notices?kinds=all&limit=1")
    assert ([notice["kind"] for notice in page["notices"]], page["unread"]) == (["game_over", "new_key"], 3)
    rest = await ana.get(f"/me/notices?kinds=all&limit=1&after={page['next']}")
    assert (rest["notices"], rest["next"]) == ([first], None)
    as_released = await ana.get("/me/notices")
    assert ([notice["kind"] for notice in as_released["notices"]], as_released["unread"]) == (
        ["game_over"],
        1,
    )


async def test_a_key_that_is_first_used_in_a_tournament_leads_there(server):
    club, [ana], key = await Club.open(server, "swiss", [], format=2), await members(server, "Ana"), Key()
    await ana.post(f"{club.path}/join", key.joining(await club.view(), ana.id))
    signed = key.signed(await club.view(), ana.id, {"type": "withdraw"})
    await ana.post(f"{club.path}/withdraw", {"signed": signed})
    [used] = (await server.get("/players/Ana/keys"))["keys"]
    assert (used["game"], used["tournament"], used["seq"], used["count"]) == (None, club.id, 2, 2)
    [notice] = await key_notices(ana)
    assert (notice["path"], notice["game"], notice["ruleset"]) == (club.path, None, "vortludo")


async def test_a_new_key_for_each_action_makes_no_long_answer_and_no_flood_of_mail(start_server):
    async with post_office() as office:
        await office.open()
        server = await start_server(**office.settings)
        ana = await office.subscriber(server, "Ana", ANA)
        club, keys = await Club.open(server, "swiss", [], format=2), [Key() for _ in range(22)]
        mails = []
        for entering, leaving in zip(keys[::2], keys[1::2], strict=True):
            view = await ana.post(f"{club.path}/join", entering.joining(await club.view(), ana.id))
            mails += await office.collect(server)
            signed = leaving.signed(view, ana.id, {"type": "withdraw"})
            await ana.post(f"{club.path}/withdraw", {"signed": signed})
    assert [mail["Subject"] for mail in mails] == [
        f"Your moves are now signed with your first key, {keys[0].public[:8]} (Vortludo)",
        *(f"A new key, {key.public[:8]}, has signed in your name (Vortludo)" for key in keys[1:3]),
    ]
    assert all(club.path in mail.get_content() for mail in mails)

    newest_first = [key.public for key in reversed(keys)]
    profile = await server.get("/players/Ana")
    assert ([used["key"] for used in profile["keys"]], profile["key_count"]) == (newest_first[:20], 22)
    page = await server.get("/players/Ana/keys?limit=15")
    rest = await server.get(f"/players/Ana/keys?limit=15&after={page['next']}")
    assert [used["key"] for used in page["keys"] + rest["keys"]] == newest_first
    assert (page["total"], rest["next"]) == (22, None)


async def test_erasure_takes_the_keys_and_a_rebuild_does_not_bring_them_back(server):
    table = await start_signed_game(server)
    ana, bo = table.players
    await ana.post("/me/erase", {"password": PASSWORD})
    async with server.site.pool.acquire() as connection:
        assert await connection.fetchval("SELECT array_agg(player) FROM player_keys") == [bo.id]
        await rebuild(connection, player_keys.MODEL, lambda done, total: None)
        assert await connection.fetchval("SELECT array_agg(player) FROM player_keys") == [bo.id]
