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
