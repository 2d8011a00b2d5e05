"""Real processes whose own wall clock is wrong, which no clock that a test passes in can show."""

import signal

import pytest

from benchmarks.faults.wall_clock import WallClock
from events.instant import DAY, HOUR, seconds_between
from service.clock import system_clock
from tests.support.api import PASSWORD, eventually, start_game
from tests.support.mail import post_office
from tests.support.processes import Processes
from tests.support.tournaments import Club


async def types_in(table):
    return [
        entry["event"]["type"] for entry in (await table.players[0].get(f"{table.path}/events"))["events"]
    ]


async def until(table, event_type):
    async def happened():
        return event_type in await types_in(table)

    await eventually(happened)


@pytest.mark.slow
async def test_after_two_days_with_no_power_nobody_has_lost_and_everyone_is_told(tmp_path):
    async with Processes(tmp_path) as run:
        cluster, two_days_ago = await run.cluster(), WallClock(tmp_path / "clock", -49 * HOUR)
        first = await run.serve("--database-url", cluster.url, **two_days_ago.variables)
        players = [await first.sign_up(name) for name in ("Ana", "Bo")]
        tables = [
            await start_game(first, ruleset, players=players)
            for ruleset in ("vortludo", "triwordz", "classic")
        ]
        await first.end(signal.SIGKILL)
        await cluster.kill()

        await run.serve("--data", cluster.data, "--port", first.port)
        for table in tables:
            await until(table, "DeadlineExtended")
            view = await table.view()
            assert view["status"] == "playing"
            assert 47.9 * HOUR < seconds_between(system_clock(), view["deadline"]) <= 48 * HOUR
        for player in players:
            notices = (await player.get("/me/notices?kinds=all"))["notices"]
            told = {each["game"] for each in notices if "The server had an outage" in each["text"]}
            assert told == {table.id for table in tables}

        await tables[0].play(1)
        await tables[0].surrender(0)
        record = tmp_path / "record.json"
        record.write_bytes((await players[0].send("GET", f"{tables[0].path}/record")).body)
        status, output = await run.command("verify", record)
        assert status == 0, output


@pytest.mark.parametrize("step", [-HOUR, 1000 * DAY])
async def test_timeouts_rounds_and_mail_go_on_after_a_step(tmp_path, database_url, step):
    async with post_office() as office, Processes(tmp_path) as run:
        await office.open()
        clock = WallClock(tmp_path / "clock")
        flags = (f"--{name.replace('_', '-')}={value}" for name, value in office.settings.items())
        server = await run.serve("--database-url", database_url, *flags, **clock.variables)
        clock.set(step)

        players = [await server.sign_up(name) for name in ("Ana", "Bo")]
        await players[0].post("/me/mail", {"address": "ana@example.org", "password": PASSWORD})
        terms = {"name": "Blitz", "ruleset": "vortludo", "system": "round-robin", "move_seconds": 1}
        club = Club(server, players[0], players, (await players[0].post("/tournaments", terms))["id"])
        for player in players:
            await player.post(f"{club.path}/join")
        await club.order("start")

        async def has_ended():
            return (await club.view())["status"] == "ended"

        await eventually(has_ended)
        await eventually(lambda: office.received)
        assert await server.health() == 200
        assert f"clock has jumped by {step:+} seconds" in server.log


@pytest.mark.parametrize(
    ("shortest", "outcome"),
    [((), "DeadlineExtended"), (("--forgive-outages", "off"), "PlayerTimedOut")],
    ids=["by default", "off"],
)
async def test_a_step_over_a_deadline_is_an_outage(tmp_path, database_url, shortest, outcome):
    async with Processes(tmp_path) as run:
        clock = WallClock(tmp_path / "clock")
        server = await run.serve("--database-url", database_url, *shortest, **clock.variables)
        table = await start_game(server)
        clock.set(10 * DAY)
        await until(table, outcome)
        assert {"DeadlineExtended", "PlayerTimedOut"}.intersection(await types_in(table)) == {outcome}
