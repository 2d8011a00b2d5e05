"""Stamps that come with a dispute or a statement: kept once, refused with a cause, and weighed."""

import asyncio
import json

import pytest

from events.cosignatures import Cosigner, stamp_text
from events.instant import HOUR, MINUTE, later
from service.keys.signing import rotate
from tests.support.api import PASSWORD, eventually, start_game
from tests.support.commands import run
from tests.support.cosigning import small_witness, until_cosigned
from tests.support.damage import damage, replacing
from tests.support.disputes import dispute
from tests.support.records import hashed
from tests.support.signing import Key, exact_form, start_signed_game, to_stamp


@pytest.fixture
async def witness(clock):
    async with small_witness(clock) as witness:
        yield witness


@pytest.fixture
async def server(start_server, witness):
    return await start_server(witnesses=(witness.at,))


def stamped(of, cosigner, at):
    text = stamp_text(hashed(of))
    return {"of": of, "stamp": f"{text}\n{cosigner.line(text, at)}"}


async def signed_move(table, seat, form, key=None):
    """As a client has it when it cannot be delivered."""
    signed = (key or table.keys[seat]).signed(await table.view(), table.players[seat].id, form)
    return to_stamp(form, signed)


async def time_out(server, clock, seconds=HOUR + 2):
    clock.advance(seconds)
    await server.site.sweep()


async def lost_on_time(server, clock, witness, stamps=1):
    """The table, the seat that lost, and stamps of its pass, each a second later than the one before."""
    table = await start_signed_game(server, move_seconds=HOUR)
    seat = (await table.act(type="pass"))["game"]["to_move"]
    move = await signed_move(table, seat, {"type": "pass", "turn": 2})
    taken = [stamped(move, witness.cosigner, later(clock.now, second)) for second in range(stamps)]
    await time_out(server, clock)
    return table, seat, taken


def rows(server):
    counts = "SELECT (SELECT count(*) FROM texts), (SELECT count(*) FROM dispute_stamps)"
    return server.site.pool.fetchrow(counts)


async def test_a_timeout_weighs_each_stamped_move_as_the_verifier_does(server, clock, witness, tmp_path):
    table, began = await start_signed_game(server, move_seconds=HOUR), clock.now
    await until_cosigned(server)
    seat, action = await table.good_action()
    form, stranger = exact_form(action), Key()
    astray = {"type": "place", "turn": 1, "tiles": [{"square": "Z99", "letter": "<b>"}]}
    stamps = [
        stamped(await signed_move(table, seat, form), witness.cosigner, later(began, 50 * MINUTE)),
        stamped(await signed_move(table, seat, astray), witness.cosigner, began),
        stamped(await signed_move(table, seat, form, stranger), witness.cosigner, later(began, HOUR + 5)),
    ]
    await time_out(server, clock)
    path, opened = await dispute(table, "timeout", seat, stamps=stamps)

    shown = await server.get(path)
    assert (shown["stamps"], shown["evidence"]) == (stamps, opened["evidence"])
    in_time, illegal, late = weighed = shown["evidence"]["stamps"]
    assert [
        (each["key"], each["seat_used_key"], each["legal"], each["seconds_before_deadline"])
        for each in weighed
    ] == [
        (table.keys[seat].public, True, True, 600),
        (table.keys[seat].public, True, False, 3600),
        (stranger.public, False, True, -5),
    ]
    assert (in_time["action"], in_time["seat"], in_time["brought_by"]) == (form, seat, seat)
    assert (in_time["history"]["game"], late["history"], bool(illegal["refusal"])) == (table.id, None, True)
    [turn] = shown["evidence"]["turns"]
    key = str(witness.cosigner.key)
    assert [(each["witness"], each["at"]) for each in turn["witnessed"]] == [(key, began)]

    file = tmp_path / "game.json"
    file.write_text(json.dumps({**await server.get(f"{table.path}/record"), "stamps": shown["stamps"]}))
    verdict = json.loads(run("verify", file, "--witness", key, "--json").output)
    assert all(own.items() <= ours.items() for own, ours in zip(verdict["stamps"], weighed, strict=True))
    by_rival = (await dispute(table, "signature", 1 - seat, stamps=stamps[:1]))[1]["evidence"]
    assert by_rival["stamps"] == [{**in_time, "brought_by": 1 - seat}]


async def test_a_stamped_receipt_shows_a_timeout_called_early_in_format_1_too(server, clock, witness):
    table, true_time = await start_game(server, move_seconds=HOUR), later(clock.now, 2)
    await time_out(server, clock)
    record = await server.get(f"{table.path}/record")
    last, stamps = len(record["events"]), [stamped(record["receipt"], witness.cosigner, true_time)]

    [weighed] = (await dispute(table, "timeout", 0, stamps=stamps))[1]["evidence"]["stamps"]
    assert (weighed["kind"], weighed["seq"], weighed["dated"]) == ("receipt", last, clock.now)
    assert (weighed["seconds_ahead"], weighed["falsely_dated"]) == (3600, last - 1)
    evidence = (await dispute(table, "record", 1, stamps=stamps))[1]["evidence"]
    assert evidence["stamps"] == [{**weighed, "brought_by": 1}]
    assert (evidence["verdict"]["fault"]["code"], evidence["verdict"]["fault"]["seq"]) == ("time", last - 1)


async def test_a_change_of_key_hides_no_false_date(server, start_server, key_file, clock, witness):
    table, true_time = await start_game(server, move_seconds=HOUR), clock.now
    await time_out(server, clock)
    stamp = stamped((await server.get(f"{table.path}/record"))["receipt"], witness.cosigner, true_time)
    path, _ = await dispute(table, "record", 0, stamps=[stamp])
    async with server.site.pool.acquire() as connection:
        await rotate(connection, key_file)
    await server.stop()
    verdict = (await (await start_server(witnesses=(witness.at,))).get(path))["evidence"]["verdict"]
    assert (verdict["fault"]["code"], verdict["fault"]["against_operator"]) == ("time", True)


async def test_a_bad_stamp_is_refused_with_its_cause_and_nothing_is_stored(server, clock, witness):
    other, _, [foreign] = await lost_on_time(server, clock, witness)
    table, seat, [good] = await lost_on_time(server, clock, witness)
    text, move, player = good["stamp"].partition("\n\n")[0], good["of"], table.players[seat]
    name, forged_receipt = witness.cosigner.key.name, table.receipts[0].replace("\n2\n", "\n3\n")

    def by_witness(of):
        return stamped(of, witness.cosigner, clock.now)

    causes = {
        "must end with a newline": {**good, "stamp": good["stamp"].strip()},
        "U+000D": {**good, "stamp": good["stamp"].replace("\n", "\r\n")},
        "not a stamp of what stands beside it": {**good, "stamp": foreign["stamp"]},
        f"cosignature of {name} does not match": {
            **good,
            "stamp": text + "".join(foreign["stamp"].partition("\n\n")[1:]),
        },
        "not among the known witnesses": stamped(move, Cosigner.generate(name), clock.now),
        "not signed for a player of this game": foreign,
        "not the one that was signed": by_witness({**move, "action": {"type": "surrender"}}),
        "its receipt is for something else": by_witness(other.receipts[0]),
        "does not match the text": by_witness(forged_receipt),
        "the limit is 4096": by_witness("x" * 4096),
    }

    async def refuses_all(path, **body):
        before = await rows(server)
        for cause, bad in causes.items():
            refused = await player.send("POST", path, {"statement": "Look.", "stamps": [good, bad], **body})
            assert refused.refusal == (422, "bad_stamp"), cause
            assert (cause in refused.json["detail"], refused.json["facts"]["number"]) == (True, 2), (
                refused.json
            )
        for malformed in {"of": move}, {**good, "of": {"action": {}}}, {**good, "of": 1}, "stamp":
            refused = await player.send("POST", path, {"statement": "Look.", "stamps": [malformed], **body})
            assert (refused.refusal, "$.stamps[0]" in refused.json["detail"]) == ((400, "bad_body"), True)
        assert await rows(server) == before

    await refuses_all(f"{table.path}/disputes", kind="timeout")
    path, opened = await dispute(table, "timeout", seat)
    await refuses_all(f"{path}/statements")
    again = {"kind": "timeout", "statement": "Again.", "stamps": [good]}
    assert (await player.send("POST", f"{table.path}/disputes", again)).refusal == (409, "already_disputed")
    assert (opened["id"], tuple(await rows(server))) == (1, (1, 0))


async def test_a_stamp_is_kept_once_and_a_player_brings_at_most_twenty(server, clock, witness):
    table, seat, stamps = await lost_on_time(server, clock, witness, stamps=21)
    path, opened = await dispute(table, "score", seat, stamps=[stamps[0], stamps[0]])
    assert opened["stamps"] == stamps[:1]

    def say(stamps, seat=seat):
        return table.players[seat].send(
            "POST", f"{path}/statements", {"statement": "More.", "stamps": stamps}
        )

    answers = await asyncio.gather(*(say(stamps[:2]) for _ in range(3)))
    assert len({answer.ok()["receipt"] for answer in answers}) == 1
    assert len((await say(stamps[:20])).ok()["statements"]) == 3
    assert (
        (await say(stamps[20:])).refusal == (await say(stamps, 1 - seat)).refusal == (422, "too_many_stamps")
    )
    (await say(stamps[20:], 1 - seat)).ok()
    assert ((await server.get(path))["stamps"], tuple(await rows(server))) == (stamps, (4, 21))


async def test_stamps_are_written_before_their_event_and_count_only_with_it(server, clock, witness):
    table, seat, [stamp] = await lost_on_time(server, clock, witness)
    path, _ = await dispute(table, "timeout", seat)
    pool, body = server.site.pool, {"statement": "Here.", "stamps": [stamp]}
    waiting = """SELECT pid FROM pg_stat_activity
                 WHERE wait_event = 'relation' AND datname = current_database()"""
    async with pool.acquire() as holder, holder.transaction():
        await holder.execute("LOCK events IN SHARE MODE")
        sent = asyncio.create_task(table.players[seat].send("POST", f"{path}/statements", body))
        appender = await eventually(lambda: pool.fetchval(waiting))
        assert tuple(await rows(server)) == (2, 1)
        await pool.execute("SELECT pg_terminate_backend($1)", appender)
        assert (await sent).status == 503
    assert (await server.get(path))["stamps"] == []
    await table.players[seat].post(f"{path}/statements", body)
    assert (await server.get(path))["stamps"] == [stamp]


async def test_a_stamp_outlives_its_witnesss_setting_and_goes_with_its_player(
    server, start_server, clock, witness
):
    table, seat, stamps = await lost_on_time(server, clock, witness)
    path, opened = await dispute(table, "timeout", seat, stamps=stamps)
    await until_cosigned(server)
    await server.stop()
    player = table.players[seat].on(await start_server())
    [before], [after] = opened["evidence"]["stamps"], (await player.get(path))["evidence"]["stamps"]
    assert (before["former_witness"], after) == (False, before | {"former_witness": True})
    statement = opened["statements"][0]["statement"]["hash"]
    assert (await player.get("/me/export"))["stamps"] == [{**stamps[0], "statement": statement}]
    await player.post("/me/erase", {"password": PASSWORD})
    shown = await table.players[1 - seat].on(player).get(path)
    assert shown["stamps"] == shown["evidence"]["stamps"] == []


async def test_damage_that_spoils_a_stamp_leaves_the_dispute_readable(server, clock, witness):
    table, seat, stamps = await lost_on_time(server, clock, witness)
    path, _ = await dispute(table, "record", seat, stamps=stamps)
    passed = stamps[0]["of"]["signed"]["seen"] - 1
    await damage(server.site.pool, table.id, passed, replacing("body", f'"seat":{1 - seat}', '"seat":-1'))
    shown = await server.get(path)
    assert (shown["stamps"], shown["evidence"]["stamps"]) == (stamps, [])
    assert not shown["evidence"]["verdict"]["sound"]
    refused = await table.players[seat].send(
        "POST", f"{path}/statements", {"statement": "So?", "stamps": stamps}
    )
    assert refused.json["detail"] == "Stamp 1 cannot be used: the game's stored events are damaged."
