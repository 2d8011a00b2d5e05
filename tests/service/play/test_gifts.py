"""Banks and gifts of time over HTTP: who may give, how much, and what a repeat gets."""

import asyncio

import pytest

from events.instant import DAY, HOUR, later
from games.arbiters import Revoke
from service.disputes.feature import Arbitration
from tests.support.api import Table, eventually, start_game
from tests.support.gifts import arbiter_of, banks, give, paired
from tests.support.records import verdict_on
from tests.support.servers import START
from tests.support.signing import start_signed_game
from tests.support.tournaments import members


@pytest.fixture
async def people(server):
    return await members(server, "Ana", "Bo", "Cem")


async def test_a_slow_move_draws_on_the_bank_and_only_an_empty_bank_loses(server, people, clock):
    table = await start_game(server, players=people[:2], move_seconds=10, bank_seconds=900)
    view = await table.view()
    first, second = await table.movers()
    assert (view["format"], view["bank_seconds"], view["deadline"]) == (2, 900, later(START, 910))
    clock.advance(110)
    slow = await table.act(type="pass")
    assert [entry["event"]["type"] for entry in slow["events"]] == ["TurnPassed", "BankUsed", "TurnStarted"]
    assert (await table.send(first, {"type": "pass", "turn": 1})).ok()["receipt"] == slow["receipt"]
    clock.advance(10)
    await table.act(type="pass")
    [listed] = (await server.get("/games"))["games"]
    for shown in listed, await table.view():
        assert [shown["seats"][seat]["bank"] for seat in (first, second)] == [800, 900]
        assert (shown["bank_seconds"], shown["deadline"]) == (900, later(START, 930))
    clock.advance(810)
    assert (await table.send(first, {"type": "pass", "turn": 3})).refusal == (409, "too_late")
    assert ((await table.view())["result"]["winners"], (await banks(table))[first]) == ([second], 0)
    assert verdict_on(await server.get(f"{table.path}/record"), keys=[]).sound


async def test_format_1_has_no_banks(server, people):
    asked = await people[0].send("POST", "/games", {"ruleset": "vortludo", "bank_seconds": 60, "format": 1})
    assert asked.refusal == (422, "not_in_format")
    table = await start_game(server, players=people[:2], bank_seconds=0)
    assert (await give(people[0], table, 1, 60)).refusal == (422, "not_in_format")
    assert await people[0].get(f"{table.path}/time") == {"role": None, "room": [0, 0], "gifts": []}


async def test_a_gift_outlasts_the_turn_and_only_those_still_in_give_or_get_one(server, people):
    table = await start_game(server, "triwordz", players=people, format=2)
    mover, next_seat = await table.movers()
    third = 3 - mover - next_seat
    given = (await give(people[third], table, mover, HOUR)).ok()
    assert given["game"]["deadline"] == later(START, 49 * HOUR)
    assert (await give(people[third], table, next_seat, DAY)).ok()["game"]["deadline"] == later(
        START, 49 * HOUR
    )
    assert (await table.play(1))["deadline"] == later(START, 72 * HOUR)
    assert (await server.get(f"{table.path}/time"))["gifts"][0] == {
        "seq": given["game"]["seq"],
        "at": START,
        "seat": mover,
        "seconds": HOUR,
        "by": people[third].account["player"],
        "role": "opponent",
    }

    await table.surrender(third)
    [stranger] = await members(server, "Dan")
    for giver, seat, seconds, refusal in [
        (people[mover], mover, 60, (403, "own_seat")),
        (stranger, mover, 60, (403, "cannot_give_time")),
        (people[third], mover, 60, (403, "cannot_give_time")),
        (people[mover], third, 60, (409, "seat_out")),
        (people[mover], 3, 60, (422, "out_of_range")),
        (people[mover], next_seat, 0, (422, "out_of_range")),
        (people[mover], next_seat, 10**18, (422, "out_of_range")),
    ]:
        assert (await give(giver, table, seat, seconds)).refusal == refusal
    rooms = [(await people[seat].get(f"{table.path}/time"))["room"] for seat in (mover, third)]
    assert rooms == [[90 * DAY * (seat == next_seat) for seat in range(3)], [0, 0, 0]]


async def test_a_repeat_gets_the_first_receipt_and_a_key_serves_one_gift(server, people):
    table = await start_game(server, players=people[:2], format=2)
    twice = await asyncio.gather(*(give(people[0], table, 1, 60, "one") for _ in range(2)))
    assert (await give(people[0], table, 1, 61, "one")).refusal == (422, "idempotency_key_reused")
    (await give(people[1], table, 0, 5, "one")).ok()
    await table.surrender(0)
    late = await give(people[0], table, 1, 60, "one")
    assert len({answer.ok()["receipt"] for answer in (*twice, late)}) == 1
    assert await banks(table) == [5, 60]
    assert (await give(people[0], table, 1, 60, "two")).refusal == (409, "game_over")


async def test_a_signed_gift_is_an_action_of_its_giver(server, people):
    table = await start_signed_game(server, players=people[:2], locked=(0,))
    assert (await give(people[0], table, 1, 60)).refusal == (403, "seat_locked")
    form = {"type": "time", "seat": 1, "seconds": 60}
    signed = table.keys[0].signed(await table.view(), people[0].id, form)
    assert (await give(people[0], table, 1, 61, signed=signed)).refusal == (422, "bad_signature")
    first, again = [(await give(people[0], table, 1, 60, signed=signed)).ok() for _ in range(2)]
    assert (first["receipt"], await banks(table)) == (again["receipt"], [0, 60])
    verdict = verdict_on(await server.get(f"{table.path}/record"), keys=[])
    assert [[use.seqs for use in uses] for uses in verdict.signers] == [[(2, 8)], [(3,)]]
    keys = [(await server.get(f"/players/{name}/keys"))["keys"] for name in ("Ana", "Bo")]
    assert [[key["count"] for key in own] for own in keys] == [[2], [1]]


async def test_in_a_tournament_only_an_opponents_gifts_are_capped(server):
    club, table = await paired(server, move_seconds=DAY)
    opponent, arbiter = table.players[0], await arbiter_of(server)
    (await give(opponent, table, 1, 5 * DAY)).ok()
    over = await give(opponent, table, 1, 2 * DAY + 1)
    assert (over.refusal, over.json["facts"]["left"]) == ((422, "gift_too_large"), 2 * DAY)
    for giver in club.organiser, arbiter:
        (await give(giver, table, 1, 30 * DAY, "holiday")).ok()
    seen = [await giver.get(f"{table.path}/time") for giver in (opponent, club.organiser, arbiter)]
    assert [(each["role"], each["room"]) for each in seen] == [
        ("opponent", [0, 2 * DAY]),
        ("organiser", [90 * DAY] * 2),
        ("arbiter", [90 * DAY] * 2),
    ]
    assert [gift["role"] for gift in seen[0]["gifts"]] == ["opponent", "organiser", "arbiter"]

    await server.app[Arbitration].arbiters.change(Revoke(arbiter.id))
    assert (await give(arbiter, table, 1, 60)).refusal == (403, "cannot_give_time")
    assert (await give(arbiter, table, 1, 30 * DAY, "holiday")).status == 200
    assert await banks(table) == [0, 65 * DAY]


async def test_a_giver_has_twenty_gifts_for_a_seat(server, people):
    table = await start_game(server, players=people[:2], format=2)
    for _ in range(20):
        (await give(people[0], table, 1, 1)).ok()
    assert (await give(people[0], table, 1, 1)).refusal == (422, "too_many_gifts")
    assert (await people[0].get(f"{table.path}/time"))["room"] == [0, 0]


async def test_watchers_turns_and_gcg_take_gifts_and_slow_moves_in_their_stride(server, people, clock):
    table = await start_game(server, "classic", players=people[:2], move_seconds=10, bank_seconds=900)
    mover, other = await table.movers()
    async with server.watch(table.id, after=(await table.view())["seq"]) as socket:
        (await give(people[other], table, mover, 60)).ok()
        assert "TimeGiven" in await socket.receive_str()
    clock.advance(30)
    played = await table.play(1)
    await table.surrender(other)
    first, _ = (await server.get(f"{table.path}/turns"))["turns"]
    assert (first["last_seq"], first["scores"][mover]) == (played["seq"], played["seats"][mover]["score"])
    [line] = [line for line in (await server.get(f"{table.path}/record.gcg")).splitlines() if line[0] == ">"]
    assert line.endswith(f" {first['scores'][mover]}")


async def test_a_game_whose_loser_never_moved_is_shown_as_unrated(server):
    _, table = await paired(server, rate_unplayed=False)
    assert (await table.view())["rated"]
    ended = (await table.surrender(0))["game"]
    [listed] = (await server.get("/games"))["games"]
    assert (ended["rated"], listed["rated"]) == (False, False)


@pytest.mark.slow
async def test_a_bot_moves_and_the_game_is_analysed_after_a_gift_and_a_slow_move(server, people, clock):
    terms = {"ruleset": "vortludo", "bots": [1], "move_seconds": 10, "bank_seconds": 900}
    table = Table((await people[0].post("/games", terms))["id"], [people[0]] * 2)
    await people[0].post(f"{table.path}/join", {})

    async def is_my_turn():
        return (await table.view())["to_move"] == 1

    await eventually(is_my_turn)
    (await give(people[0], table, 0, 60)).ok()
    clock.advance(30)
    await table.act(type="pass")
    await eventually(is_my_turn)
    await table.surrender(1)
    assert await banks(table) == [960, 880]
    analysis = await server.get(f"{table.path}/analysis")
    assert [turn["seat"] for turn in analysis["turns"]][-2:] == [1, 0]
