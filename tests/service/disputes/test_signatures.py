"""Disputes about who moved, also where the operator has forged an action."""

from typing import get_args

from events.game import DisputeKind
from events.instant import HOUR
from games.commands import Pass, Surrender
from tests.support.disputes import appoint, dispute, surrendered
from tests.support.signing import Key, forge, start_signed_game


def uses(seat):
    return [(signer["key"], signer["seqs"]) for signer in seat["signers"]]


async def test_the_evidence_shows_that_a_surrender_bears_a_key_with_no_history(server, clock):
    earlier = await start_signed_game(server)
    clock.advance(HOUR)
    table = await start_signed_game(server, players=earlier.players, keys=[*earlier.keys], locked=[1])
    own, rivals, thiefs = *earlier.keys, Key()
    table.keys[0] = thiefs
    surrender = (await table.view())["seq"] + 1
    await table.surrender(0)

    path, opened = await dispute(table, "signature")
    evidence = opened["evidence"]
    assert (await server.get(path))["evidence"] == evidence
    assert evidence["action"] == {
        "seq": surrender,
        "at": clock.now,
        "seat": 0,
        "type": "PlayerSurrendered",
        "key": thiefs.public,
    }
    mine, theirs = evidence["seats"]
    assert (mine["locked_to"], uses(mine)) == (None, [(own.public, [2]), (thiefs.public, [surrender])])
    assert (theirs["locked_to"], uses(theirs)) == (rivals.public, [(rivals.public, [3])])
    assert [(each["history"]["game"], each["history"]["count"]) for each in mine["signers"]] == [
        (earlier.id, 2),
        (table.id, 1),
    ]
    assert (mine["player"]["name"], evidence["fault"]) == (table.players[0].name, None)


async def test_a_move_that_was_forged_in_mid_game_is_named_and_a_timeout_is_nobodys_action(server, clock):
    table = await start_signed_game(server, locked=[0, 1], move_seconds=60)
    victim, other = await table.movers()
    forged = (await forge(server.site, table.id, Pass(victim))).entries[0].seq
    await table.act(type="pass")
    clock.advance(62)
    await server.site.sweep()

    evidence = (await dispute(table, "signature", victim, seq=forged + 1))[1]["evidence"]
    assert (evidence["action"]["seq"], evidence["action"]["key"]) == (forged, None)
    assert evidence["seats"][victim]["signers"][1] == {"key": None, "seqs": [forged], "history": None}
    assert (evidence["fault"]["seq"], evidence["fault"]["against_operator"]) == (forged, True)
    assert (await dispute(table, "signature", other))[1]["evidence"]["action"] is None


async def test_a_forged_surrender_on_a_locked_seat_stops_no_dispute_no_page_and_no_ruling(server):
    arbiter, players = await appoint(server, "Arbiter"), None
    for kind in get_args(DisputeKind):
        table = await start_signed_game(server, players=players, locked=[0])
        players = table.players
        forged = (await forge(server.site, table.id, Surrender(0))).entries[0].seq
        path, opened = await dispute(table, kind)
        assert opened["evidence"]["kind"] == kind
        if kind == "record":
            fault = opened["evidence"]["verdict"]["fault"]
            assert (fault["seq"], fault["against_operator"]) == (forged, True)
    [queued] = (await arbiter.get("/disputes"))["disputes"][-1:]
    assert (queued["kind"], queued["game"]["id"]) == ("signature", table.id)
    for page in "", "/events", "/record", "/turns", "/disputes", "/extensions", "/ratings":
        assert (await players[0].send("GET", table.path + page)).status == 200, page
    await players[1].post(f"{path}/statements", {"statement": "I did not ask for this."})
    await arbiter.post(f"{path}/ruling", {"outcome": "void", "reason": "The surrender is forged."})
    assert (await table.view())["result"]["winners"] == []
    assert (await server.get(path))["evidence"]["fault"]["seq"] == forged


async def test_a_game_of_format_1_has_no_dispute_about_signatures(server):
    table = await surrendered(server)
    body = {"kind": "signature", "statement": "It was not me."}
    refused = await table.players[0].send("POST", f"{table.path}/disputes", body)
    assert refused.refusal == (422, "not_in_format")
    assert await server.site.pool.fetchval("SELECT count(*) FROM texts") == 0
