"""Signed joins and actions over HTTP: what is stored, what is refused, and in which order."""

import itertools
import json
from base64 import b64decode, b64encode

import pytest

from tests.support.api import PASSWORD, start_game
from tests.support.records import hashed, nth, verdict_on
from tests.support.signing import Key, start_signed_game
from tests.support.tournaments import members

SURRENDER = {"type": "surrender"}


@pytest.fixture
async def people(server):
    return await members(server, "Ana", "Bo", "Cem")


@pytest.fixture
async def table(server, people):
    return await start_signed_game(server, players=people[:2], locked=(0, 1))


async def a_pass(table):
    view = await table.view()
    return view["to_move"], {"type": "pass", "turn": view["turn"]}


async def verdict(table, reader=None):
    return verdict_on(await (reader or table.players[0]).get(f"{table.path}/record"), keys=[])


@pytest.mark.parametrize("ruleset", ["vortludo", "triwordz"])
async def test_a_signed_game_is_sound_and_each_seat_bears_one_key(server, people, ruleset):
    table = await start_signed_game(server, ruleset, players=people[:2], locked=(1,))
    await table.play(4)
    assert (await verdict(table, server)).sound
    view = (await table.surrender(0))["game"]
    record = await server.get(f"{table.path}/record")
    assert (view["format"], record["format"], record["events"][0]["event"]["data"]["format"]) == (2, 2, 2)
    assert view["head"] == hashed(record["events"][-1]["event"])
    assert (await server.get(f"{table.path}?seq=4"))["head"] == hashed(record["events"][3]["event"])
    assert [seat.get("locked_to") for seat in view["seats"]] == [None, table.keys[1].public]
    found = await verdict(table)
    assert found.sound
    assert [[(use.key, len(use.seqs)) for use in uses] for uses in found.signers] == [
        [(table.keys[0].public, 4)],
        [(table.keys[1].public, 3)],
    ]


async def test_the_signature_is_checked_against_the_exact_form_of_any_spelling(table):
    seat, action = await table.good_action()
    while action["type"] != "place":
        await table.play(1)
        seat, action = await table.good_action()
    signed = (await table.with_signature(seat, action))["signed"]
    typed = [
        {**tile, "square": tile["square"].lower(), "letter": tile["letter"].lower()}
        for tile in action["tiles"]
    ]
    loud = {**signed, "key": signed["key"].upper()}
    answer = (await table.send(seat, {**action, "tiles": typed[::-1], "signed": loud})).ok()
    placed = answer["events"][0]["event"]["data"]
    form = {"type": "place", "turn": action["turn"], "tiles": placed["tiles"]}
    assert placed["signed"] == {**signed, "digest": hashed(form)}


async def test_a_locked_seat_refuses_no_key_and_another_key(table):
    seat, action = await a_pass(table)
    before = await table.view()
    for body in action, SURRENDER:
        assert (await table.send(seat, body)).refusal == (403, "seat_locked")
        stranger = await table.with_signature(seat, body, Key())
        assert (await table.send(seat, stranger)).refusal == (403, "seat_locked")
    assert await table.view() == before


async def test_an_unlocked_seat_takes_another_key_or_none_and_the_verdict_names_them(server, people):
    table, other = await start_signed_game(server, players=people[:2]), Key()
    seat, action = await a_pass(table)
    first = (await table.send(seat, await table.with_signature(seat, action, other))).ok()["events"][0]
    second = (await table.send(seat, SURRENDER)).ok()["events"][0]
    found = await verdict(table)
    seqs = first["event"]["seq"], second["event"]["seq"]
    assert found.sound
    assert [(use.key, use.seqs) for use in found.signers[seat]] == [
        (table.keys[seat].public, (2 + seat,)),
        (other.public, seqs[:1]),
        (None, seqs[1:]),
    ]
    named = [(remark.code, remark.seq) for remark in found.unchecked if remark.seq]
    assert named == [("other_key", seqs[0]), ("unsigned_action", seqs[1])]


async def test_the_lock_comes_before_seen_and_seen_before_the_signature(table):
    seat, action = await a_pass(table)
    good = (await table.with_signature(seat, action))["signed"]
    false = {"signature": b64encode(bytes([7]) * 64).decode()}
    for change, refusal in [
        ({"key": Key().public, "seen": 1, **false}, (403, "seat_locked")),
        ({"seen": 1, **false}, (409, "stale")),
        (false, (422, "bad_signature")),
    ]:
        assert (await table.send(seat, {**action, "signed": good | change})).refusal == refusal


async def test_seen_must_end_an_append_since_the_turn_began(server, table):
    await table.play(2)
    seat, action = await a_pass(table)
    events = [entry["event"] for entry in (await server.get(f"{table.path}/events"))["events"]]
    for event in [*events[:-1], {"seq": 0}, {"seq": len(events) + 1}]:
        view = {"id": table.id, "seq": event["seq"], "head": hashed(event)}
        body = table.keys[seat].acting(view, table.players[seat].id, action)
        assert (await table.send(seat, body)).refusal == (409, "stale"), event["seq"]


async def test_another_seats_act_spoils_no_signature(server, people):
    table = await start_signed_game(server, "triwordz", players=people, locked=(0, 1, 2))
    seat, action = await table.good_action()
    move = await table.with_signature(seat, action)
    leaving = await table.with_signature((seat + 2) % 3, SURRENDER)
    await table.surrender((seat + 1) % 3)
    (await table.send(seat, move)).ok()
    assert (await table.send((seat + 2) % 3, leaving)).ok()["game"]["result"]["winners"] == [seat]
    assert (await verdict(table)).sound


async def test_a_surrender_that_was_kept_back_is_stale_after_the_players_next_move(table):
    seat, _ = await a_pass(table)
    kept = await table.with_signature(seat, SURRENDER)
    await table.play(1)
    assert (await table.send(seat, kept)).refusal == (409, "stale")


async def test_a_signature_that_is_held_gets_its_first_receipt_but_only_for_its_player(table):
    seat, action = await a_pass(table)
    body = await table.with_signature(seat, action)
    first = (await table.send(seat, body)).ok()
    assert (await table.send(1 - seat, {**body, "turn": 2})).refusal == (403, "seat_locked")
    await table.play(1)
    seq = (await table.view())["seq"]
    for again in body, {**body, "turn": 3}, {**SURRENDER, "signed": body["signed"]}:
        answer = (await table.send(seat, again)).ok()
        assert (answer["receipt"], answer["events"]) == (first["receipt"], first["events"])
    assert (await table.send(seat, action)).ok()["receipt"] == first["receipt"]
    assert (await table.view())["seq"] == seq


async def test_a_signed_swap_gives_nothing_of_its_tiles_away(server, table):
    seat, action = await a_pass(table)
    letter = (await table.view(seat))["seats"][seat]["rack"][0]["letter"]
    body = await table.with_signature(seat, {**action, "type": "swap", "letters": [letter]})
    nonce, own = body["signed"]["nonce"], (await table.send(seat, body)).ok()["events"][0]
    assert own["opened"]["data"] == {"tiles": [letter], "nonce": nonce}
    for reader, path in itertools.product(
        [server, table.players[1 - seat]], ["", "/events", "/record", "/turns"]
    ):
        assert nonce not in json.dumps(await reader.get(table.path + path))
    guesses = [{"type": "swap", "turn": 1, "tiles": [letter], **more} for more in ({}, {"nonce": ""})]
    assert own["event"]["data"]["signed"]["digest"] not in map(hashed, guesses)
    assert all([(await verdict(table, reader)).sound for reader in (server, *table.players)])
    await table.surrender(seat)
    assert nth((await server.get(f"{table.path}/events"))["events"], "TilesSwapped") == own
    assert (await verdict(table)).sound


async def test_what_is_no_signature_is_refused_clearly_and_stores_nothing(server, people):
    table = await start_signed_game(server, players=people[:2])
    seat, action = await a_pass(table)
    before, good = await table.view(), (await table.with_signature(seat, action))["signed"]
    fits_any_text = b64encode(bytes([1]) + bytes(63)).decode()
    for change, refusal, cause in [
        ({"key": good["key"][2:]}, (422, "bad_signature"), "64 hex digits"),
        ({"key": good["key"] + "\n"}, (422, "bad_signature"), "64 hex digits"),
        ({"key": "01" + "00" * 31, "signature": fits_any_text}, (422, "bad_signature"), "strong"),
        ({"signature": good["signature"].rstrip("=")}, (422, "bad_signature"), "base64"),
        ({"signature": b64decode(good["signature"]).hex()}, (422, "bad_signature"), "base64"),
        ({"signature": "ĉ"}, (422, "bad_signature"), "base64"),
        ({"locked": True}, (400, "bad_signing"), "joins"),
        ({"nonce": "00" * 32}, (400, "bad_signing"), "swaps"),
        ({"seen": "7"}, (400, "bad_body"), "seen"),
        ({"seen": 10**30}, (400, "bad_body"), "seen"),
    ]:
        answer = await table.send(seat, {**action, "signed": good | change})
        assert (answer.refusal, cause in answer.json["detail"]) == (refusal, True), change
    swap = {**action, "type": "swap", "letters": ["A"], "signed": good}
    assert (await table.send(seat, swap)).refusal == (400, "bad_signing")
    assert await table.view() == before


async def test_a_join_with_other_entropy_or_without_its_lock_is_refused(server, people):
    view = await people[0].post("/games", {"ruleset": "vortludo", "format": 2})
    path, body = f"/games/{view['id']}/join", Key().joining(view, people[0].id, locked=True)
    for false in {**body, "entropy": "11" * 32}, {**body, "signed": {**body["signed"], "locked": False}}:
        assert (await people[0].send("POST", path, false)).refusal == (422, "bad_signature")
    assert (await people[1].send("POST", path, body)).refusal == (422, "bad_signature")
    assert (await people[0].post(path, body))["receipt"] == (await people[0].post(path, body))["receipt"]


async def test_format_1_is_the_default_and_refuses_what_it_lacks(server, people):
    table = await start_game(server, players=people[:2])
    seat, action = await a_pass(table)
    answer = await table.send(seat, Key().acting(await table.view(), table.players[seat].id, action))
    assert answer.refusal == (422, "not_in_format")
    assert answer.json["detail"] == "Signing needs format 2, and this was created in format 1."
    await table.surrender(0)
    dispute = {"kind": "signature", "statement": "That was not me."}
    assert (await people[0].send("POST", f"{table.path}/disputes", dispute)).refusal == (422, "not_in_format")
    record = await server.get(f"{table.path}/record")
    assert (record["format"], "format" in record["events"][0]["event"]["data"]) == (1, False)
    later = {"ruleset": "vortludo", "format": 3}
    assert (await people[0].send("POST", "/games", later)).refusal == (422, "out_of_range")


async def test_an_erasure_surrenders_no_locked_seat(server):
    ana, bo = await server.sign_up("Ana"), (await members(server, "Bo"))[0]
    locked = await start_signed_game(server, players=[ana, bo], locked=(0,))
    free = await start_signed_game(server, players=[ana, bo])
    await ana.post("/me/erase", {"password": PASSWORD})
    assert [(await server.get(each.path))["status"] for each in (locked, free)] == ["playing", "ended"]
