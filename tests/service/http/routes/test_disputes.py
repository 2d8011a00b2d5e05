import asyncio
import hashlib
import json

import pytest

from events.instant import DAY
from games.arbiters import Grant, NotArbiter, Revoke
from games.commands import Rule
from projections.follow import rebuild
from projections.models.disputes import MODEL
from service.disputes.feature import Arbitration
from tests.support.api import eventually, start_game
from tests.support.disputes import appoint, dispute, surrendered

STANDS = {"outcome": "stands", "reason": "All is in order."}
KINDS = ["score", "word", "draw", "timeout", "record", "conduct"]


def texts_kept(server):
    return server.site.pool.fetchval("SELECT count(*) FROM texts")


async def test_a_dispute_of_each_kind_runs_from_opening_to_ruling(server):
    arbiter, players = await appoint(server, "Juĝisto"), None
    for kind in KINDS:
        table = await surrendered(server, players=players)
        players = table.players
        path, opened = await dispute(table, kind)
        assert (opened["id"], opened["status"], opened["evidence"]["kind"]) == (1, "open", kind)
        assert (await players[1].send("POST", f"{path}/statements", {"statement": "No."})).status == 201
        assert (await arbiter.send("POST", f"{path}/ruling", STANDS)).status == 201
        assert (await server.get(path))["status"] == "ruled"
    assert (await arbiter.get("/disputes"))["disputes"] == []


async def test_views_lists_and_the_record_follow_the_latest_ruling(server):
    first, second, third = [await appoint(server, name) for name in "ABC"]
    table = await surrendered(server)
    path, _ = await dispute(table)
    for arbiter, ruling, winners in [
        (first, {"outcome": "changed", "winners": [0]}, [0]),
        (second, {"outcome": "void"}, []),
        (third, {"outcome": "stands"}, [1]),
    ]:
        await arbiter.post(f"{path}/ruling", {**ruling, "reason": "Because."})
        result = (await server.get(table.path))["result"]
        assert (result["reason"], result["winners"]) == ("surrender", winners)
        assert result["ruling"] == {"dispute": 1, "arbiter": arbiter.id, "outcome": ruling["outcome"]}
        assert (await server.get("/games"))["games"][0]["result"] == result
        last = (await server.get(f"{table.path}/record"))["events"][-1]["event"]
        assert (last["type"], last["data"]["winners"]) == ("DisputeRuled", winners)


async def test_a_statement_sent_again_is_stored_once_but_after_a_ruling_is_an_appeal(server):
    arbiter, table = await appoint(server, "Arbiter"), await surrendered(server)
    path, _ = await dispute(table)

    async def say(seat):
        return await table.players[seat].post(f"{path}/statements", {"statement": "I was away.\r\n"})

    first, other, again = await say(0), await say(1), await say(0)
    assert first["receipt"] == again["receipt"] != other["receipt"]
    assert len(again["statements"]) == await texts_kept(server) == 3
    await arbiter.post(f"{path}/ruling", STANDS)
    assert (await say(0))["status"] == "appealed"


async def test_a_statement_sent_to_two_servers_at_once_is_stored_once(start_server):
    servers = [await start_server(), await start_server()]
    table = await surrendered(servers[0])
    path, _ = await dispute(table)
    pool, copies = servers[0].site.pool, [table.players[1].on(server) for server in servers]
    both_wait = """SELECT count(*) = 2 FROM pg_stat_activity
                   WHERE wait_event = 'relation' AND datname = current_database()"""
    async with pool.acquire() as holder, holder.transaction():
        await holder.execute("LOCK texts IN SHARE MODE")  # Each looks for a repeat before either is stored.
        sent = asyncio.gather(*(me.post(f"{path}/statements", {"statement": "No."}) for me in copies))
        await eventually(lambda: pool.fetchval(both_wait))
    answers = await sent
    assert len({answer["receipt"] for answer in answers}) == 1
    assert len((await table.players[1].get(path))["statements"]) == await texts_kept(servers[0]) == 2


async def test_only_an_uninvolved_arbiter_rules_and_a_refusal_leaves_no_text(server):
    arbiter, stranger = await appoint(server, "Arbiter"), await server.sign_up("Stranger")
    table = await surrendered(server)
    loser, winner = table.players
    await Arbitration(server.site).arbiters.change(Grant(winner.id))
    path, _ = await dispute(table)
    said, again = {"statement": "Me too."}, {"kind": "word", "statement": "Again."}
    for sender, address, body, refusal in [
        (server, f"{path}/ruling", STANDS, (401, "token_needed")),
        (stranger, f"{path}/ruling", STANDS, (403, "not_arbiter")),
        (loser, f"{path}/ruling", STANDS, (403, "not_arbiter")),
        (winner, f"{path}/ruling", STANDS, (403, "arbiter_played")),
        (arbiter, f"{path}/ruling", {**STANDS, "outcome": "changed"}, (422, "bad_ruling")),
        (arbiter, f"{path}/ruling", {**STANDS, "reason": "x" * 2001}, (422, "bad_text")),
        (arbiter, f"{table.path}/disputes/2/ruling", STANDS, (404, "not_found")),
        (arbiter, f"{table.path}/disputes/0/ruling", STANDS, (404, "not_found")),
        (arbiter, "/games/arbiters/disputes/1/ruling", STANDS, (404, "not_found")),
        (arbiter, f"{path}/statements", said, (403, "not_seated")),
        (loser, f"{path}/statements", {"statement": " \r\n"}, (422, "bad_text")),
        (loser, f"{path}/statements", {"statement": "x" * 5001}, (422, "bad_text")),
        (loser, f"{path}/statements", {"statement": "\x1b[2J"}, (422, "bad_text")),
        (stranger, f"{table.path}/disputes", again, (403, "not_seated")),
        (loser, f"{table.path}/disputes", again, (409, "already_disputed")),
        (winner, f"{table.path}/disputes", {**again, "seq": 99}, (422, "out_of_range")),
        (winner, f"{table.path}/disputes", {**again, "kind": "luck"}, (400, "bad_body")),
    ]:
        assert (await sender.send("POST", address, body)).refusal == refusal
    assert await texts_kept(server) == 1
    await arbiter.post(f"{path}/ruling", STANDS)
    assert (await arbiter.send("POST", f"{path}/ruling", STANDS)).refusal == (409, "already_ruled")
    assert await texts_kept(server) == 2


async def test_a_game_is_disputed_after_its_end_and_within_fourteen_days(server, clock):
    table = await start_game(server)
    asking = "POST", f"{table.path}/disputes", {"kind": "draw", "statement": "Vowels only."}
    assert (await table.players[0].send(*asking)).refusal == (409, "not_ended")
    await table.surrender(0)
    clock.advance(14 * DAY - 0.001)
    assert (await table.players[0].send(*asking)).status == 201
    clock.advance(0.001)
    assert (await table.players[1].send(*asking)).refusal == (409, "disputes_closed")


async def test_statements_are_private_and_reasons_are_public(server):
    arbiter, stranger = await appoint(server, "Arbiter"), await server.sign_up("Stranger")
    table = await surrendered(server)
    path, _ = await dispute(table, statement="<b>Sekreto</b>\r\n\r\n\t'; -- ĉ\r\n")
    await arbiter.post(f"{path}/ruling", {"outcome": "void", "reason": "Unu\ndu"})
    for reader in [*table.players, arbiter]:
        [said] = (await reader.get(path))["statements"]
        assert said["statement"]["text"] == "<b>Sekreto</b>\n\n\t'; -- ĉ"
    for reader in [server, stranger]:
        for address in [path, *(f"{table.path}/{part}" for part in ["disputes", "record", "events"])]:
            assert "Sekreto" not in json.dumps(await reader.get(address))
    reason = (await server.get(path))["rulings"][0]["reason"]
    hashed = hashlib.sha256(b'{"salt":"%b","text":"Unu\\ndu"}' % reason["salt"].encode()).hexdigest()
    ruled = (await server.get(f"{table.path}/events"))["events"][-1]["event"]["data"]
    assert (reason["text"], reason["hash"], ruled["reason"]) == ("Unu\ndu", hashed, hashed)

    await server.site.pool.execute("DELETE FROM players WHERE id = $1", table.players[0].id)
    erased = (await arbiter.get(path))["statements"][0]["statement"]
    assert (erased["text"], erased["salt"], erased["erased"]) == (None, None, True)


async def test_a_dispute_says_when_nobody_is_eligible(server):
    table = await surrendered(server)
    assert await server.get("/arbiters") == {"arbiters": []}
    assert (await server.send("GET", "/arbiters/record")).status == 404
    await Arbitration(server.site).arbiters.change(Grant(table.players[1].id))
    path, opened = await dispute(table)
    assert (opened["status"], opened["eligible_arbiters"]) == ("open", 0)
    assert opened["notice"].startswith("Nobody is eligible")
    seen = await (await appoint(server, "Arbiter")).get(path)
    assert (seen["eligible_arbiters"], seen["notice"], seen["may_rule"]) == (1, None, True)


async def test_the_queue_is_paged_takes_appeals_and_equals_its_rebuild(server):
    arbiter = await appoint(server, "Arbiter")
    first = await surrendered(server)
    second = await surrendered(server, players=[first.players[0], arbiter])
    paths = [(await dispute(table, seat=seat))[0] for table, seat in [(first, 0), (second, 0), (first, 1)]]

    async def queue(query=""):
        page = await arbiter.get(f"/disputes?{query}")
        rows = [(row["game"]["id"], row["id"], row["status"], row["may_rule"]) for row in page["disputes"]]
        return rows, page["next"]

    rows, following = await queue("limit=2")
    assert rows == [(first.id, 1, "open", True), (second.id, 1, "open", False)]
    assert await queue(f"limit=2&after={following}") == ([(first.id, 2, "open", True)], None)
    await arbiter.post(f"{paths[0]}/ruling", STANDS)
    await arbiter.post(f"{paths[2]}/ruling", STANDS)
    await first.players[0].post(f"{paths[0]}/statements", {"statement": "I appeal."})
    waiting = [(first.id, 1, "appealed", False), (second.id, 1, "open", False)], None
    assert await queue() == waiting
    assert await queue("status=ruled") == ([(first.id, 2, "ruled", False)], None)
    async with server.site.pool.acquire() as connection:
        await rebuild(connection, MODEL, lambda done, size: None)
    assert await queue() == waiting
    assert (await first.players[0].send("GET", "/disputes")).refusal == (403, "not_arbiter")


@pytest.mark.parametrize("abandoned", [False, True])
async def test_a_revocation_never_overtakes_a_ruling_that_is_being_stored(server, abandoned):
    site, arbiter = server.site, await appoint(server, "Arbiter")
    table = await surrendered(server)
    await dispute(table)

    async def rule():
        async with Arbitration(site).arbiters.sitting(arbiter.id) as referee:
            await referee.submit(table.id, lambda game, at: Rule(1, arbiter.id, "void", "0" * 64))

    async def blocked(count):
        query = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND "
        return await site.pool.fetchval(query + "wait_event_type = 'Lock'") >= count

    async with site.pool.acquire() as connection, connection.transaction():
        await connection.execute("SELECT FROM streams WHERE id = $1 FOR UPDATE", table.id)
        ruling = asyncio.create_task(rule())
        await eventually(lambda: blocked(1))
        if abandoned:
            ruling.cancel()
        revocation = asyncio.create_task(Arbitration(site).arbiters.change(Revoke(arbiter.id)))
        await eventually(lambda: revocation.done() or blocked(2))
    await asyncio.wait([ruling, revocation])
    await site.follower.settle()
    order = [row["stream"] for row in await site.pool.fetch("SELECT stream FROM ledger ORDER BY position")]
    assert order[-2:] == [table.id, "arbiters"]
    assert abandoned or (await server.get(table.path))["result"]["winners"] == []
    with pytest.raises(NotArbiter):
        await rule()
