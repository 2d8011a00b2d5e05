import asyncio
import json
from contextlib import AsyncExitStack

from events.instant import HOUR
from events.store.locks import Lock, locked
from service.disputes.extensions import extend_all
from tests.support.api import eventually, start_game
from tests.support.feeds import KEEP_ALIVE, feed_of, heard
from tests.support.tournaments import Club, members


async def test_it_begins_with_what_waits_and_goes_on_with_turns_invitations_and_endings(server):
    table = await start_game(server)
    first, second = await table.movers()
    me, other = table.players[first], table.players[second]
    invite = {"ruleset": "triwordz", "invited": [me.name]}
    earlier = (await other.post("/games", invite))["id"]
    async with feed_of(me) as feed:
        assert feed.content_type == "application/x-ndjson"
        assert [await heard(feed) for _ in range(3)] == [
            ("turn", table.id),
            ("invitation", earlier),
            KEEP_ALIVE,
        ]
        await table.act(type="pass")
        await table.act(type="pass")
        assert await heard(feed) == ("turn", table.id)
        await other.post(f"/games/{earlier}/join")
        later = (await other.post("/games", invite))["id"]
        assert await heard(feed) == ("invitation", later)
        await other.post(f"/games/{earlier}/cancel")
        assert await heard(feed) == ("cancelled", earlier)
        await table.surrender(second)
        assert await heard(feed) == ("ended", table.id)


async def test_the_mover_hears_of_each_extension_and_of_the_turn_once(server):
    table = await start_game(server)
    mover, _ = await table.movers()
    async with feed_of(table.players[mover]) as feed:
        assert [await heard(feed), await heard(feed)] == [("turn", table.id), KEEP_ALIVE]
        for _ in range(2):
            await extend_all(server.site, HOUR, "A strike")
            assert await heard(feed) == ("extended", table.id)
        await table.surrender(mover)
        assert await heard(feed) == ("ended", table.id)


async def test_news_crosses_servers_even_when_every_hint_is_lost(start_server):
    here, there = await start_server(), await start_server()
    there.site.wake_ups.send = lambda topic, key: None
    players = [await there.sign_up("Ana"), await there.sign_up("Bo")]
    async with feed_of(players[0].on(here)) as feed:
        assert await heard(feed) == KEEP_ALIVE
        table = await start_game(there, players=players)
        await table.surrender(1)
        while (line := await heard(feed)) == ("turn", table.id):
            pass
        assert line == ("ended", table.id)


async def test_a_dispute_is_not_told_as_another_ending(server):
    table = await start_game(server)
    await table.surrender(0)
    me, other = table.players
    async with feed_of(me) as feed:
        assert await heard(feed) == KEEP_ALIVE
        await other.post(f"{table.path}/disputes", {"kind": "score", "statement": "I doubt it."})
        await server.site.follower.settle()
        game = await other.post("/games", {"ruleset": "vortludo", "invited": [me.name]})
        assert await heard(feed) == ("invitation", game["id"])


async def test_the_end_of_an_older_game_is_told_once_even_if_joining_it_was_never_seen(server):
    me, other = await server.sign_up("Ana"), await server.sign_up("Bo")
    path = f"/games/{(await other.post('/games', {'ruleset': 'vortludo'}))['id']}"
    await other.post(f"{path}/join")
    async with feed_of(me) as feed, server.site.pool.acquire() as connection:
        assert await heard(feed) == KEEP_ALIVE
        async with locked(connection, Lock.LEDGER):  # The lobby then gets both appends together.
            game = await me.post(f"{path}/join")
            await other.post(f"{path}/actions", {"type": "surrender"})
        assert await asyncio.wait_for(heard(feed), 5) == ("ended", game["id"])
        await other.post(f"{path}/disputes", {"kind": "score", "statement": "I doubt it."})
        later = await other.post("/games", {"ruleset": "vortludo", "invited": [me.name]})
        await server.site.follower.settle()
        assert await heard(feed) == ("invitation", later["id"])


async def test_a_quiet_feed_is_kept_alive(server, monkeypatch):
    monkeypatch.setattr("service.http.routes.feed.KEEP_ALIVE_SECONDS", 0.05)
    async with feed_of(await server.sign_up("Ana")) as feed:
        assert [await heard(feed) for _ in range(3)] == [KEEP_ALIVE] * 3


async def test_it_ends_when_the_token_is_revoked_or_the_server_stops(start_server):
    server, elsewhere = await start_server(), await start_server()
    ana, bo = await server.sign_up("Ana"), await server.sign_up("Bo")
    ana.session = bo.session = elsewhere.session
    async with feed_of(ana) as revoked, feed_of(bo) as kept:
        assert [await heard(revoked), await heard(kept)] == [KEEP_ALIVE] * 2
        await server.site.pool.execute("DELETE FROM tokens WHERE player = $1", ana.id)
        assert await revoked.read() == b""
        assert not kept.content.at_eof()
        await server.stop()
        assert await kept.read() == b""


async def test_a_player_has_ten_feeds_and_a_closed_one_frees_its_place(server):
    ana = await server.sign_up("Ana")
    assert (await server.send("GET", "/me/feed")).refusal == (401, "token_needed")
    async with AsyncExitStack() as stack:
        feeds = [await stack.enter_async_context(feed_of(ana)) for _ in range(11)]
        assert [feed.status for feed in feeds] == [200] * 10 + [429]
        feeds[0].close()

        async def is_let_in():
            return (await stack.enter_async_context(feed_of(ana))).status == 200

        assert await eventually(is_let_in)


async def test_it_carries_each_tournament_invitation_that_waits_once_and_late_ones_too(server):
    [me] = await members(server, "Me")
    club = await Club.open(server, "round-robin", "AB", invited=["Me"], invitation_only=False, format=2)
    terms = {"name": "Other", "ruleset": "vortludo", "system": "swiss", "invited": ["Me"]}
    declined, _ = [(await host.post("/tournaments", terms))["id"] for host in club.players]
    await me.post(f"/tournaments/{declined}/decline")
    await me.post("/me/blocks/B")

    async def invitation(feed):
        line = json.loads(await asyncio.wait_for(feed.content.readline(), 30))
        shown = line["tournament"]
        return line["type"], shown["id"], shown["name"], shown["status"], line["by"]["name"]

    async with feed_of(me) as feed:
        assert await invitation(feed) == ("tournament_invitation", club.id, "Printempo", "open", "Organiser")
        assert await heard(feed) == KEEP_ALIVE
        fresh = (await club.organiser.post("/tournaments", terms))["id"]
        assert (await invitation(feed))[1] == fresh
        await club.order("start")
        await club.order("invite", {"invited": ["Me"]})
        assert (await invitation(feed))[1:4] == (club.id, "Printempo", "playing")
