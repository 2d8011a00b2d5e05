import json
import re
import shlex
import socket

import pytest

from service.clock import system_clock
from service.witness_client.address import WitnessAt
from tests.support.api import PASSWORD, start_game
from tests.support.commands import run_beside
from tests.support.programs import read_until, running, vortejo


async def test_a_local_game_against_a_bot_is_left_taken_up_and_verified(database_url, tmp_path):
    local = "play", "--data", tmp_path, "--database-url", database_url
    status, first = await vortejo(
        *local, "--name", "Ana", typed="word cxevalo\nA1 zz\nnonsense\npass\nquit\n"
    )
    assert status == 0, first
    assert "ĈEVALO is a word" in first
    assert "Type help to see them" in first
    assert "Ana passes" in first
    game = re.search(r"come back: vortejo play --game (\w+)", first)[1]

    status, second = await vortejo(*local, "--game", game, typed="surrender\nn\nsurrender\ny\n")
    assert status == 0, second
    assert "Bot (level 2) wins." in " ".join(second.split())
    record = re.search(r"vortejo verify (\S+)", second)[1]
    verdict = await run_beside("verify", record, "--receipt", record.replace(".json", ".receipts"))
    assert verdict.exit_code == 0
    assert (
        "Kept receipts that agree with it: 4." in verdict.output
    )  # creating, joining, passing, surrendering


async def test_a_player_signs_in_at_a_games_page_and_lays_a_triangle(server, tmp_path):
    table = await start_game(server, "triwordz")
    seat, other = await table.movers()
    _, action = await table.good_action()
    [tile], name = action["tiles"], table.players[seat].name
    play = "play", f"{server.url}{table.path}", "--data", tmp_path, "--name", name
    refused = await run_beside(*play, "--password", "not the password")
    assert (refused.exit_code, refused.output) == (2, "Error: The name or the password is wrong.\n")

    async with running("-m", "service", *play, VORTEJO_PASSWORD=PASSWORD) as process:
        process.stdin.write(f"pass\n{tile['square']} {tile['letter']}\n".lower().encode())
        await read_until(process, f"lays {tile['letter']} on {tile['square']}")
        await table.surrender(other)
        await read_until(process, "The record is sound.")
        assert await process.wait() == 0
    [sign_ins] = tmp_path.glob("play/*/sign-ins.json")
    assert json.loads(sign_ins.read_text())[0]["name"] == name
    assert sign_ins.stat().st_mode & 0o077 == 0


async def test_an_address_with_no_server_is_reported_before_any_question(tmp_path):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unheard.getsockname()[1]}"
        result = await run_beside("play", url, "--data", tmp_path)
    assert result.exit_code == 2
    assert result.output.startswith(f"Error: No answer from {url}")


@pytest.mark.slow
async def test_a_key_is_moved_by_its_code_and_plays_the_seat_that_is_locked_to_it(server, tmp_path):
    async def play(device, *more, typed="", at=""):
        who = "--data", tmp_path / device, "--name", "Ana", "--password", PASSWORD
        return await vortejo("play", server.url + at, *who, *more, typed=typed)

    assert (await play("desk", "--my-key", "lock"))[0] == 2
    code = (await play("desk", "--my-key", "show"))[1].splitlines()[1]
    await play("desk", "--my-key", "lock")
    path = re.search(r"/games/\w+", (await play("desk", typed="quit\n"))[1])[0]

    _, locked_out = await play("laptop", at=path, typed="surrender\ny\n")
    assert "Was this you?" in locked_out
    assert "`--my-key take`" in locked_out
    assert (await server.get(path))["status"] == "playing"
    await play("laptop", "--my-key", "take", typed=f" {code.lower()}\r\n")
    status, output = await play("laptop", at=path, typed="surrender\ny\n")
    assert (status, "Ana surrenders" in output, "Was this you?" in output) == (0, True, False)


@pytest.mark.slow
async def test_a_turn_is_played_and_stamped_though_the_server_is_gone_before_play_starts(
    start_server, start_witness, tmp_path
):
    witness = await start_witness(clock=system_clock)
    server = await start_server(system_clock, witnesses=(WitnessAt(witness.key, witness.prefix),))
    _, output = await vortejo("play", server.url, "--data", tmp_path, "--name", "Ana", "--password", PASSWORD)
    again = shlex.split(re.search("To come back: vortejo (.*)", output)[1])
    await server.stop()

    status, output = await vortejo(*again, typed="pass\n")
    assert status == 2, output
    assert "has stamped your pass" in output
    assert "--dispute" in output
    verdict = await run_beside(*shlex.split(re.search("stamps: vortejo (.*)", output)[1]))
    assert verdict.exit_code == 0
    assert "before the deadline" in verdict.output
