import asyncio

from service.log import follower
from tests.support.api import eventually


async def test_a_batch_that_outlasts_its_time_is_not_taken_for_an_outage(start_server, monkeypatch, caplog):
    monkeypatch.setattr(follower, "PASS_SECONDS", 0.05)
    monkeypatch.setattr(follower, "follow_ledger", lambda connection: asyncio.Future())
    await start_server()
    assert await eventually(lambda: "run `vortejo rebuild`" in caplog.text, 5)
