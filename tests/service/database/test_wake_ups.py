"""Wake-ups between servers outlive whatever goes wrong with one of them."""

from tests.support.api import eventually


async def test_wake_ups_go_on_after_postgres_has_refused_one(start_server, caplog):
    sender, hearer = (await start_server()).site.wake_ups, (await start_server()).site.wake_ups
    heard = []
    hearer.on("trial", heard.append)

    sender.send("trial", "x" * 9000)
    await eventually(lambda: "payload string too long" in caplog.text)
    sender.send("trial", "next")

    await eventually(lambda: ["next"] in heard, seconds=10)
