from service import uptime
from tests.support.api import eventually


async def test_health_fails_while_the_sweep_gets_nowhere(server, monkeypatch):
    async def answers(refusal):
        return (await server.send("GET", "/healthz", root="")).refusal == refusal

    monkeypatch.setattr(uptime, "STOPPED_SECONDS", 0.7)
    async with server.site.pool.acquire() as connection, connection.transaction():
        await connection.execute("LOCK streams")
        await eventually(lambda: answers((503, "sweep_stopped")))
    await eventually(lambda: answers((200, None)))
