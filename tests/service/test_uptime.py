import asyncio

from events.instant import moment
from service import uptime
from service.database.wake_ups import WakeUps
from tests.support.api import eventually


async def test_health_fails_while_the_sweep_gets_nowhere(server, monkeypatch):
    async def answers(refusal):
        return (await server.send("GET", "/healthz", root="")).refusal == refusal

    monkeypatch.setattr(uptime, "STOPPED_SECONDS", 0.7)
    async with server.site.pool.acquire() as connection, connection.transaction():
        await connection.execute("LOCK streams")
        await eventually(lambda: answers((503, "sweep_stopped")))
    await eventually(lambda: answers((200, None)))


async def test_a_slow_start_is_still_part_of_the_outage(start_server, clock, monkeypatch):
    listen = WakeUps.run

    async def listen_late(wake_ups):
        await asyncio.sleep(0.3)  # in which a job that had been started would note the time
        clock.advance(2)
        await listen(wake_ups)

    monkeypatch.setattr(WakeUps, "run", listen_late)
    server = await start_server()
    up_since = await eventually(lambda: server.site.pool.fetchval("SELECT min(since) FROM uptime"))
    assert up_since == moment(clock())
