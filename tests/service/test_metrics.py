"""/metrics, against states whose figures are known."""

from events.store.locks import Lock, locked
from service.database import connect
from tests.support.api import start_game
from tests.support.metrics import figures


async def test_lag_and_overdue_deadlines_show_while_the_ledger_and_sweep_are_held(
    server, clock, database_url
):
    table = await start_game(server, move_seconds=60)
    await server.site.follower.settle()
    holder = await connect(database_url)
    async with locked(holder, Lock.LEDGER):
        await table.act(type="pass")
        clock.advance(5)
        await table.act(type="pass")
        await holder.execute("SELECT FROM streams FOR UPDATE")
        clock.advance(70)
        held = await figures(server)
    await holder.close()
    assert (held["ledger_size"], held["ledger_lag_appends"], held["ledger_lag_seconds"]) == (3, 2, 75)
    assert (held["overdue_deadlines"], held["database_up"]) == (1, 1)
    assert held["move_seconds_count"] == held["move_seconds_bucket +Inf"] == 2
    assert held["move_seconds_sum"] > 0

    await server.site.sweep()
    await server.site.follower.settle()
    after = await figures(server)
    assert (after["ledger_size"], after["ledger_lag_appends"], after["ledger_lag_seconds"]) == (6, 0, 0)
    assert (after["overdue_deadlines"], after["read_model_lag_appends"]) == (0, 0)


async def test_the_start_time_is_all_that_shows_a_restart_of_a_lone_worker(server, start_server, clock):
    clock.advance(90)
    before = await figures(server)
    await server.stop()
    after = await figures(await start_server())
    assert before["worker_starts_total"] == after["worker_starts_total"] == 1
    # 2026-03-01T10:00Z is 20,513 days and 10 hours after 1970 began.
    assert (before["start_time_seconds"], after["start_time_seconds"]) == (1_772_359_200, 1_772_359_290)
