"""A database that hangs, and later carries out what it was sent, has had an outage like any other."""

import asyncio

import pytest

from events.instant import DAY, HOUR, MINUTE, later
from projections.evidence.timeline import Outage
from service.log.outages import note_if_up, note_up, outages
from tests.support.api import eventually, start_game
from tests.support.gifts import banks
from tests.support.servers import START


def second(seconds):
    return later(START, seconds)


@pytest.fixture
async def server(start_server):
    """It does nothing by itself, and its last note is 9 seconds after the start."""
    server = await start_server(forgive_outages=MINUTE)
    await server.site.jobs.stop()
    for seconds in 0, 5, 9:
        await note_up(server.site.pool, second(seconds))
    return server


async def held(work, server, clock, seconds):
    """Runs the work while reads are answered and a write to the notes waits, for that long."""
    async with server.site.pool.acquire() as holder, holder.transaction():
        await holder.execute("SELECT FROM uptime FOR UPDATE")
        task = asyncio.ensure_future(work)
        waiting = "SELECT count(*) FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))"
        await eventually(lambda: holder.fetchval(waiting))
        clock.advance(seconds)
    return await task


async def test_a_note_that_waited_is_not_dated_in_the_outage(server, clock):
    clock.advance(13)
    await held(note_if_up(server.site.pool, clock), server, clock, 4)
    assert await outages(server.site.pool, clock.now) == [Outage(second(9), second(17))]


async def test_a_note_whose_answer_was_slow_claims_no_time_after_it_was_tried(server, clock):
    clock.advance(10)
    await held(note_if_up(server.site.pool, clock), server, clock, 3)
    assert await outages(server.site.pool, second(16)) == [Outage(second(10), second(16))]


async def test_a_deadline_in_the_first_seconds_of_an_outage_ends_no_game(server, clock):
    table = await start_game(server, move_seconds=10)
    clock.advance(12)
    await held(server.site.sweep(), server, clock, HOUR)
    view = await table.view()
    # From the return, the player has a quarter of a move's time.
    assert (view["status"], view["deadline"]) == ("playing", second(12 + HOUR + 2.5))


async def test_a_wait_too_short_to_count_only_delays_the_timeout(server, clock):
    table = await start_game(server, move_seconds=10)
    clock.advance(12)
    await held(server.site.sweep(), server, clock, 30)
    assert (await table.view())["result"]["reason"] == "timeout"


async def test_a_move_in_the_first_seconds_of_an_outage_draws_on_no_bank(server, clock):
    table = await start_game(server, move_seconds=10, bank_seconds=900)
    clock.advance(13)
    await held(table.act(type="pass"), server, clock, HOUR)
    assert await banks(table) == [900, 900]


async def test_a_step_forward_that_is_undone_during_the_sweep_ends_no_game(server, clock):
    table = await start_game(server, move_seconds=HOUR)
    clock.advance(9 + DAY)
    await held(server.site.sweep(), server, clock, -DAY)
    assert (await table.view())["deadline"] == second(HOUR)


async def held_as_a_step_is_undone(work, server, clock):
    """The clock goes a day ahead after 9 seconds. The work reads it after 13, and then it is put right."""
    clock.advance(9 + DAY)
    await note_if_up(server.site.pool, clock)
    clock.advance(4)
    return await held(work, server, clock, -DAY)


async def test_the_time_that_a_step_forward_lasted_is_not_counted_twice(server, clock):
    table = await start_game(server, move_seconds=15)
    await held_as_a_step_is_undone(server.site.sweep(), server, clock)
    view = await table.view()
    assert (view["status"], view["deadline"]) == ("playing", second(15))


async def test_a_move_as_a_step_forward_is_undone_is_in_time(server, clock):
    table = await start_game(server, move_seconds=15)
    await held_as_a_step_is_undone(table.act(type="pass"), server, clock)
    assert (await table.view())["deadline"] == second(13 + 15)


async def test_a_move_as_a_step_forward_is_undone_draws_the_true_time_from_a_bank(server, clock):
    table = await start_game(server, move_seconds=10, bank_seconds=2 * DAY)
    await held_as_a_step_is_undone(table.act(type="pass"), server, clock)
    assert sorted(await banks(table)) == [2 * DAY - 3, 2 * DAY]
