"""Mail still goes after the clock has stepped back."""

import pytest

from events.instant import HOUR, MINUTE
from service.mail import queue
from tests.support.api import start_game
from tests.support.mail import ANA, BORIS, YOUR_TURN, invite, subjects

INVITED = [(BORIS, "Ana invites you to a game")]


async def test_a_retry_is_not_put_off_and_later_ones_wait_as_usual(office, server, pair, clock):
    office.data_answers = ["451 Not now"] * 2
    await invite(*pair)
    assert subjects(await office.collect(server)) == INVITED
    clock.advance(-HOUR)
    assert subjects(await office.collect(server)) == INVITED
    clock.advance(9)
    assert await office.collect(server) == []
    clock.advance(1)
    assert subjects(await office.collect(server)) == INVITED


async def test_a_first_try_does_not_wait_even_for_a_small_step(office, server, pair, clock):
    await queue.add(server.site.pool, queue.QueuedMail(pair[0].id, "one", "reset", None, clock()))
    clock.advance(-5 * MINUTE)
    assert subjects(await office.collect(server)) == [(ANA, "Reset your password")]


async def test_an_address_that_was_confirmed_before_the_step_gets_notices(office, server, pair, clock):
    clock.advance(-HOUR)
    await invite(*pair)
    assert subjects(await office.collect(server)) == INVITED


async def test_an_hourly_limit_starts_afresh_and_still_holds(office, server, pair, clock):
    for _ in range(2):
        for _ in range(4):
            await server.post("/reset/request", {"name": "Ana"})
        assert len(await office.collect(server)) == 3
        clock.advance(-HOUR)


@pytest.mark.parametrize("restarted", [False, True])
async def test_a_turn_that_began_before_the_step_is_mailed_once(
    office, server, pair, clock, start_server, restarted
):
    table = await start_game(server, players=pair)
    to = (ANA, BORIS)[(await table.movers())[0]]
    assert await office.collect(server) == []
    if restarted:
        await server.stop()
    clock.advance(-HOUR)
    if restarted:
        server = await start_server(**office.settings)
    assert subjects(await office.collect(server)) == [(to, YOUR_TURN[to])]
    clock.advance(2 * HOUR)
    assert await office.collect(server) == []


async def test_a_reminder_from_before_the_step_does_not_hold_the_next_back(office, server, pair, clock):
    table = await start_game(server, players=pair)
    clock.advance(2 * MINUTE)
    [first] = await office.collect(server)
    await table.play(2)
    clock.advance(-HOUR)
    assert subjects(await office.collect(server)) == [(first["To"], YOUR_TURN[first["To"]])]
