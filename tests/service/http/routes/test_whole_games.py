"""Whole games over HTTP, to every ending, and the same again after a restart."""

import pytest

from events.instant import HOUR
from tests.support.api import eventually, start_game


async def ended(table):
    async def view():
        found = await table.view()
        return found if found["status"] == "ended" else None

    return await eventually(view)


async def go_out(server, clock):
    # A rack that nothing fits can end a game by passes, so it may take more than one.
    for _ in range(20):
        table = await start_game(server)
        if (await table.play())["result"]["reason"] == "out":
            break
    return table


async def pass_three_times(server, clock):
    table = await start_game(server)
    await table.play(2)
    while (await table.act(type="pass"))["game"]["status"] == "playing":
        pass
    return table


async def surrender(server, clock):
    table = await start_game(server)
    await table.play(2)
    await table.surrender(1)
    return table


async def run_out_of_time(server, clock):
    table = await start_game(server)
    await table.play(2)
    clock.advance(48 * HOUR + 1)
    return table


@pytest.mark.parametrize(
    ("reason", "play"),
    [("out", go_out), ("passes", pass_three_times), ("surrender", surrender), ("timeout", run_out_of_time)],
)
async def test_each_ending_folds_to_the_same_view_after_a_restart(server, start_server, clock, reason, play):
    table = await play(server, clock)
    view = await ended(table)
    assert view["result"]["reason"] == reason
    assert len(view["board"]) + view["pool"] + sum(seat["tiles"] for seat in view["seats"]) == 100
    assert len(view["bonuses"]) == 64 + 2

    await server.stop()
    restarted = await start_server()
    assert await restarted.get(table.path) == view


@pytest.mark.parametrize("terms", [{"dictionary": "en"}, {"options": {"across": "right-to-left"}}])
async def test_vortludo_plays_to_the_end_on_other_terms(server, terms):
    view = await (await start_game(server, **terms)).play()
    assert view["status"] == "ended"
    assert view["board"]


async def test_classic_plays_to_the_end(server):
    view = await (await start_game(server, "classic")).play()
    assert view["status"] == "ended"
    assert "H8" in [tile["square"] for tile in view["board"]]


async def test_two_play_triwordz_until_all_88_tiles_are_laid(server):
    view = await (await start_game(server, "triwordz")).play()
    scores = [seat["score"] for seat in view["seats"]]
    assert (view["result"]["reason"], len(view["board"]), view["turn"]) == ("out", 88, 88)
    assert view["result"]["winners"] == [seat for seat in (0, 1) if scores[seat] == max(scores)]
    assert max(scores) > 0


async def test_triwordz_for_three_goes_on_after_a_surrender(server):
    table = await start_game(server, "triwordz", seats=3)
    await table.play(20)
    assert (await table.surrender(1))["game"]["status"] == "playing"
    view = await table.play()
    assert (len(view["board"]), view["result"]["ranks"][1]) == (88, 3)


async def test_triwordz_for_eight_goes_on_after_a_timeout(server, clock):
    table = await start_game(server, "triwordz", seats=8)
    late = (await table.play(30))["to_move"]
    clock.advance(48 * HOUR + 1)

    async def is_out():
        return (await table.view())["seats"][late]["out"]

    await eventually(is_out)
    view = await table.play()
    assert (len(view["board"]), view["result"]["ranks"][late]) == (88, 8)
