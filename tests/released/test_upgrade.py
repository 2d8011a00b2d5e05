"""A site of the first release is upgraded in place, and that release's client and audit still work."""

import asyncio
import json
import shutil
import subprocess
import sys

import pytest

from benchmarks.load.released import RELEASED, check_out
from tests.released.opening import as_much_as
from tests.support.api import PASSWORD, eventually, start_game
from tests.support.disputes import dispute
from tests.support.processes import Processes
from tests.support.signing import start_signed_game
from tests.support.tournaments import Club

pytestmark = pytest.mark.slow

RULESETS = "vortludo", "triwordz", "classic"
TERMINAL_SECONDS = 90


@pytest.fixture
def released(tmp_path):
    """That release's `vortejo`."""
    if not (folder := check_out(tmp_path / "released")):
        pytest.skip(f"It needs git, and a clone whose history has the commit {RELEASED}.")
    return "env", f"PYTHONPATH={folder}", sys.executable, "-P", "-m", "service"


async def succeeds(run, *arguments):
    status, output = await run.command(*arguments)
    assert status == 0, output
    return output


async def pass_in_terminal(run, table, then):
    """The mover passes, the opponent answers through the API, and the mover types `then`."""
    view = await table.view()
    player = table.players[view["to_move"]]
    who = "--name", player.name, "--password", PASSWORD, "--data", run.folder / "terminal"
    command = *run.vortejo, "play", player.url + table.path, *who

    async def has_passed():
        return (await table.view())["turn"] > view["turn"]

    async def answer():
        await eventually(has_passed, TERMINAL_SECONDS)
        await table.play(1)

    options = {"input": f"pass\n{then}\n", "capture_output": True, "text": True, "timeout": TERMINAL_SECONDS}
    played, _ = await asyncio.gather(asyncio.to_thread(subprocess.run, command, **options), answer())
    assert played.returncode == 0, played.stdout + played.stderr
    return played.stdout


async def swiss_in_second_round(server, players):
    body = {"name": "Printempo", "ruleset": "vortludo", "system": "swiss", "rounds": 3}
    club = Club(server, players[0], players, (await players[0].post("/tournaments", body))["id"])
    for player in players:
        await player.post(f"{club.path}/join", {})
    await club.order("start")
    await club.finish(await seated(club))
    await seated(club)
    return club


async def seated(club):
    """The two games of the next round, once both are in play."""

    async def both():
        tables = await club.running()
        views = [await club.server.send("GET", table.path) for table in tables]
        return [view.json["status"] for view in views] == ["playing"] * 2 and tables

    return await eventually(both)


async def test_a_site_of_the_first_release_upgrades_in_place(released, tmp_path):
    async with Processes(tmp_path, released) as old, Processes(tmp_path) as new:
        serve = "--data", old.data_folder().data, "--limits", "off"
        server = await old.serve(*serve)
        assert (await server.send("GET", "/leagues")).status == 404, "this is not the first release"
        players = [await server.sign_up(name) for name in ("Ĉiĉo", "Bo", "Cy", "Do")]
        ended, *running = [
            await start_game(server, it, players=players[:2]) for it in ("vortludo", *RULESETS)
        ]
        for table in ended, *running:
            await table.play(2)
        await ended.surrender(0)
        disputed, _ = await dispute(ended)
        in_terminal = running[0]
        await pass_in_terminal(old, in_terminal, "quit")
        club = await swiss_in_second_round(server, players)
        state = tmp_path / "audit.json"
        await succeeds(old, "audit", server.url, "--state", state)
        paths = "/games", "/players/Bo", "/leaderboards/vortludo", club.path, *(it.path for it in running)
        answers = {path: await server.get(path) for path in paths}
        assert await server.end() == 0

        # The address stays, as it does for a real site's players and auditors.
        server = await new.serve(*serve, "--port", server.port)
        assert (await server.get("/leagues"))["leagues"] == []
        for path, answer in answers.items():
            assert as_much_as(answer, await server.get(path)) == answer, path
        await ended.players[1].post(f"{disputed}/statements", {"statement": "Ĝi estis ĝusta."})
        for table in running:
            turn = (await table.view())["turn"]
            assert (await table.play(2))["turn"] == turn + 2
        assert "The record is sound." in await pass_in_terminal(old, in_terminal, "surrender\ny")
        for _ in range(2):
            await club.finish(await seated(club))

        async def has_ended():
            return (await club.view())["status"] == "ended"

        await eventually(has_ended)

        for run in old, new:
            shutil.copy(state, own_state := tmp_path / "copy.json")
            await succeeds(run, "audit", server.url, "--state", own_state)
            await succeeds(run, "verify", server.url + ended.path)
            assert ledger_size(own_state) > ledger_size(state)

        signed = await start_signed_game(server, players=players[:2], locked=[0])
        await signed.play(2)
        await signed.surrender(0)
        await succeeds(new, "audit", server.url, "--state", state)
        assert "ERROR" not in server.log


def ledger_size(state):
    return int(json.loads(state.read_text())["checkpoint"].split("\n")[1])
