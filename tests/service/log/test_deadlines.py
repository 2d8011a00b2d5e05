import asyncio

import pytest

from events.instant import DAY, HOUR, later
from events.store.streams import read_entries
from tests.support.api import eventually, start_game


async def stored(server, game, kind):
    """Counts a game's events of one type with no request, which could itself bring a timeout about."""
    return sum(
        f'"type":"{kind}"'.encode() in entry.body for entry in await read_entries(server.site.pool, game)
    )


@pytest.mark.parametrize(("offset", "status"), [(-0.001, 200), (0, 409), (0.001, 409)])
async def test_a_move_around_the_deadline_during_a_sweep(server, start_server, clock, offset, status):
    table, second = await start_game(server), await start_server()
    seat, _ = await table.movers()
    clock.advance(48 * HOUR + offset)
    answer, *_ = await asyncio.gather(
        table.send(seat, {"type": "pass", "turn": 1}), server.site.sweep(), second.site.sweep()
    )
    assert answer.refusal == (status, None if status == 200 else "too_late")
    assert await stored(server, table.id, "PlayerTimedOut") == (status == 409)
    assert await stored(server, table.id, "GameEnded") == (status == 409)


async def test_the_sweep_leaves_a_second_for_a_move_that_came_in_time(server, clock):
    table = await start_game(server)
    clock.advance(48 * HOUR + 0.999)
    await server.site.sweep()
    assert not await stored(server, table.id, "PlayerTimedOut")
    clock.advance(0.001)
    await server.site.sweep()
    assert await stored(server, table.id, "PlayerTimedOut") == 1


async def test_deadlines_that_passed_while_all_were_down_give_one_timeout_each(server, start_server, clock):
    first = await start_game(server)
    games = [first.id] + [(await start_game(server, players=first.players)).id for _ in range(20)]
    await server.stop()
    clock.advance(3 * DAY)
    one, _ = await start_server(), await start_server()
    for game in games:
        assert await eventually(lambda game=game: stored(one, game, "PlayerTimedOut")) == 1


async def test_an_open_game_is_cancelled_after_seven_days(server, clock):
    game = (await (await server.sign_up("Ana")).post("/games", {"ruleset": "vortludo"}))["id"]
    clock.advance(7 * DAY + 1)
    assert await eventually(lambda: stored(server, game, "GameCancelled")) == 1


async def test_an_unreadable_game_does_not_stop_the_sweep(server, clock):
    table = await start_game(server)
    await server.site.pool.execute(
        """INSERT INTO streams SELECT 'bad' || n, 'game', 1, '', '2020-01-01' FROM generate_series(1, 40) n;
           INSERT INTO events SELECT 'bad' || n, 1, 'not an event' FROM generate_series(1, 40) n"""
    )
    clock.advance(3 * DAY)
    assert await eventually(lambda: stored(server, table.id, "PlayerTimedOut")) == 1


async def test_time_never_runs_backwards_in_a_stream(server, clock):
    table, started = await start_game(server), clock.now
    clock.advance(-HOUR)
    passed = await table.act(type="pass")
    assert passed["events"][0]["event"]["at"] == started
    assert passed["game"]["deadline"] == later(started, 48 * HOUR)
