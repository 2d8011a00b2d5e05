import asyncio

import pytest
from click.testing import CliRunner

from events.instant import HOUR, instant, later
from projections.evidence.timeline import Outage
from service.cli.main import vortejo
from service.clock import system_clock
from service.database import open_database
from service.disputes.extensions import extend_all
from service.log.outages import note_up, outages
from tests.support.api import eventually, start_game
from tests.support.disputes import dispute, surrendered
from tests.support.servers import START


def at(seconds):
    return later(START, seconds)


async def noted(server, clock):
    async def is_noted():
        until = await server.site.pool.fetchval("SELECT max(until) FROM uptime")
        return until and instant(until) == clock.now

    await eventually(is_noted)


@pytest.fixture
def extend(database_url, key_file):
    async def run(by, reason="Power cut"):
        line = ["clocks", "extend", "--by", by, "--reason", reason]
        line += ["--database-url", database_url, "--key-file", str(key_file)]
        done = await asyncio.to_thread(CliRunner().invoke, vortejo, line, catch_exceptions=False)
        return done.exit_code, done.output.strip()

    return run


async def test_an_outage_is_a_gap_in_the_notes_of_all_servers_together(database_url):
    async with open_database(database_url) as pool:
        assert await outages(pool, at(0)) == []
        # One server dies at 4 and the other at 10, unannounced. A note may arrive late.
        for seconds in (0, 1, 2, 3, 4, 5, 7, 10, 9, 70, 70, 72):
            await note_up(pool, at(seconds))
        assert await outages(pool, at(77)) == [Outage(at(10), at(70))]
        assert await outages(pool, at(78)) == [Outage(at(10), at(70)), Outage(at(72), at(78))]
        assert await pool.fetchval("SELECT count(*) FROM uptime") == 2


async def test_a_timeout_is_set_against_the_extension_and_the_outage(start_server, clock):
    server = await start_server()
    table = await start_game(server, move_seconds=60)
    mover, _ = await table.movers()
    await extend_all(server.site, 30, "Too little")
    await noted(server, clock)
    await server.stop()
    clock.advance(100)
    server = await start_server()
    table.players = [player.on(server) for player in table.players]
    await server.site.referee.call_time(table.id)
    await noted(server, clock)

    [turn] = (await dispute(table, "timeout", mover))[1]["evidence"]["turns"]
    assert (turn["seat"], turn["type"]) == (mover, "timeout")
    assert (turn["started"], turn["deadline"], turn["ended"]) == (at(0), at(90), at(100))
    assert turn["outages"] == [{"since": at(0), "until": at(100)}]
    assert (turn["seconds_down"], turn["down_at_deadline"]) == (90, True)
    assert [each["reason"]["text"] for each in turn["extensions"]] == ["Too little"]


async def test_extending_with_the_servers_down_saves_a_game_that_is_overdue(start_server, clock, extend):
    clock.now = later(system_clock(), -3 * HOUR)
    server = await start_server()
    table = await start_game(server, move_seconds=HOUR)
    deadline = (await table.view())["deadline"]
    await surrendered(server, players=table.players)
    await table.players[0].post("/games", {"ruleset": "vortludo"})
    await server.stop()

    status, said = await extend("1h")
    assert (status, said.splitlines()[0]) == (0, "Deadlines moved by 1h: 1.")
    assert "Still in the past: 1, by up to 1h" in said
    assert await extend("2 hours", "Fulmo\r\n<b>") == (0, "Deadlines moved by 2h: 1.")

    server = await start_server(clock=system_clock)
    table.players = [player.on(server) for player in table.players]
    assert (await table.view())["deadline"] == later(deadline, 3 * HOUR)
    assert (await table.act(type="pass"))["game"]["turn"] == 2
    listed = (await server.get(f"{table.path}/extensions"))["extensions"]
    assert [(each["by"], each["reason"]["text"]) for each in listed] == [
        ("operator", "Power cut"),
        ("operator", "Fulmo\n<b>"),
    ]
    await table.surrender(0)
    assert (await dispute(table, "record"))[1]["evidence"]["verdict"]["sound"]


async def test_a_running_server_honours_an_extension(start_server, clock, extend):
    clock.now = system_clock()
    server = await start_server()
    assert await extend("2h") == (0, "Deadlines moved by 2h: 0.")
    table = await start_game(server, move_seconds=HOUR)
    mover, _ = await table.movers()
    for by, reason, cause in [("2", "x", "unit"), ("0s", "x", "from 1s"), ("2h", " ", "it is empty")]:
        status, said = await extend(by, reason)
        assert (status, cause in said) == (2, True)
    assert await server.site.pool.fetchval("SELECT count(*) FROM texts") == 0
    assert await extend("2h") == (0, "Deadlines moved by 2h: 1.")
    clock.advance(2 * HOUR)
    assert (await table.send(mover, {"type": "pass", "turn": 1})).status == 200
