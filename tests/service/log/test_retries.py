"""Sending something twice, or against a rival, stores it once."""

import asyncio
from functools import partial

from msgspec.structs import replace

from games.actions import PassAction
from service.disputes.extensions import extend_all
from service.log import retries
from tests.support.api import start_game


def same_append(first, second):
    return (first["events"], first["receipt"]) == (second["events"], second["receipt"])


async def first_play(server):
    while True:
        table = await start_game(server)
        seat, action = await table.good_action()
        if action["type"] == "place" and not any(tile.get("blank") for tile in action["tiles"]):
            return table, seat, action


async def test_the_same_action_twice_at_once_and_after_the_reply_is_one_append(server, start_server):
    table, seat, action = await first_play(server)
    elsewhere = table.players[seat].on(await start_server())
    first, second, third = await asyncio.gather(
        table.players[seat].post(f"{table.path}/actions", action),
        table.players[seat].post(f"{table.path}/actions", action),
        elsewhere.post(f"{table.path}/actions", action),
    )
    assert same_append(first, second)
    assert same_append(first, third)
    assert (await table.view())["seq"] == 7 + 3

    replied = await table.act(type="pass")
    respelled = [{**tile, "letter": tile["letter"].lower()} for tile in reversed(action["tiles"])]
    again = (await table.send(seat, {**action, "tiles": respelled})).ok()
    assert same_append(first, again)
    assert again["game"]["seq"] == replied["game"]["seq"]


async def test_the_short_form_repeats_a_play_sent_as_tiles(server):
    table, seat, action = await first_play(server)
    first = (await table.send(seat, action)).ok()
    word = first["events"][0]["event"]["data"]["words"][0]
    at = word["square"] if word["direction"] == "down" else word["square"][1:] + word["square"][0]
    again = await table.send(seat, {"type": "place", "turn": 1, "at": at, "word": word["word"]})
    assert same_append(first, again.ok())


async def test_another_action_for_a_past_or_future_turn_is_refused(server):
    table, seat, action = await first_play(server)
    await table.act(type="pass")
    assert (await table.send(seat, action)).refusal == (409, "turn_already_played")
    assert (await table.send(1 - seat, {"type": "pass", "turn": 1})).refusal == (409, "turn_already_played")
    assert (await table.send(seat, {"type": "pass", "turn": 2})).refusal == (409, "not_your_turn")
    assert (await table.send(seat, {"type": "pass", "turn": 3})).refusal == (409, "turn_not_reached")


async def test_the_opponent_cannot_tell_a_right_guess_at_my_swap_from_a_wrong_one(server):
    table = await start_game(server)
    seat, other = await table.movers()
    right = (await table.view(seat))["seats"][seat]["rack"][0]["letter"]
    swapped = await table.act(type="swap", letters=[right])
    guesses = [right, "A" if right != "A" else "E", "Q"]
    answers = [await table.send(other, {"type": "swap", "turn": 1, "letters": [guess]}) for guess in guesses]
    assert len({(answer.status, answer.body) for answer in answers}) == 1
    assert answers[0].status == 409
    assert same_append(
        swapped, (await table.send(seat, {"type": "swap", "turn": 1, "letters": [right]})).ok()
    )


async def test_the_move_that_ended_the_game_and_a_surrender_can_be_sent_again(server):
    table = await start_game(server)
    seat, _ = await table.movers()
    last = [await table.act(type="pass") for _ in range(3)][-1]
    assert same_append(last, (await table.send(seat, {"type": "pass", "turn": 3})).ok())
    assert (await table.send(seat, {"type": "surrender"})).refusal == (409, "game_over")

    table = await start_game(server)
    assert same_append(await table.surrender(0), await table.surrender(0))
    assert (await table.send(1, {"type": "surrender"})).refusal == (409, "game_over")


async def test_of_rival_actions_on_two_servers_exactly_one_wins(server, start_server):
    second = await start_server()
    table = await start_game(server)
    for turn in range(1, 11):
        seat, _ = await table.movers()
        rack = [tile["letter"] for tile in (await table.view(seat))["seats"][seat]["rack"]]
        rivals = [table.players[seat].on(place) for place in (server, second, server, second)]
        answers = await asyncio.gather(
            *(
                rival.send(
                    "POST", f"{table.path}/actions", {"type": "swap", "turn": turn, "letters": rack[:size]}
                )
                for size, rival in enumerate(rivals, 1)
            )
        )
        assert sorted(answer.status for answer in answers) == [200, 409, 409, 409]


async def test_of_two_who_join_for_the_last_seat_one_is_seated(server, start_server):
    host, first, second = [await server.sign_up(name) for name in ("Host", "First", "Second")]
    path = f"/games/{(await host.post('/games', {'ruleset': 'vortludo'}))['id']}/join"
    joined = await host.post(path, {"entropy": "AB" * 32})
    answers = await asyncio.gather(
        first.send("POST", path), second.on(await start_server()).send("POST", path)
    )
    assert sorted(answer.refusal for answer in answers) == [(200, None), (409, "not_open")]

    again = await host.post(path)
    assert (again["receipt"], again["status"], again["created"]) == (
        joined["receipt"],
        "playing",
        joined["created"],
    )


async def test_cancelling_twice_is_harmless(server):
    host, stranger = await server.sign_up("Host"), await server.sign_up("Stranger")
    path = f"/games/{(await host.post('/games', {'ruleset': 'vortludo'}))['id']}/cancel"
    assert (await stranger.send("POST", path)).refusal == (403, "not_creator")
    cancelled = await host.post(path)
    assert cancelled["status"] == "cancelled"
    assert await host.post(path) == cancelled


async def test_an_idempotency_key_creates_one_game_for_each_player(server, clock):
    ana, boris = await server.sign_up("Ana"), await server.sign_up("Boris")
    terms, key = {"ruleset": "vortludo"}, {"Idempotency-Key": "k"}
    first, second = await asyncio.gather(*(ana.post("/games", terms, headers=key) for _ in range(2)))
    clock.advance(5)
    assert first == second == await ana.post("/games", terms, headers=key)
    assert (await boris.post("/games", terms, headers=key))["id"] != first["id"]
    other = await ana.send("POST", "/games", {"ruleset": "classic"}, headers=key)
    assert other.refusal == (422, "idempotency_key_reused")
    assert len((await server.get("/games"))["games"]) == 2


async def test_a_retry_finds_its_event_wherever_it_stands_in_the_append(server):
    table = await start_game(server)
    seat, _ = await table.movers()
    await extend_all(server.site, 60, "Any reason")
    await table.act(type="pass")
    *opening, extension, passed, next_turn = await server.site.games.entries(table.id)
    as_one = [replace(extension, signature=None), passed, next_turn]
    repeats = partial(retries.acting, table.players[seat].id, PassAction(1))
    assert retries.find([*opening, *as_one], repeats) == as_one
    assert retries.append_holding([*opening, *as_one], passed.seq) == as_one
