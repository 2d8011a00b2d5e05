import json
import re
import shlex
import socket

import pytest

from events.signed import PlayerKey
from games.commands import Surrender
from service.client.saved_files import SavedFiles
from service.clock import system_clock
from service.terminal import game_loop
from service.witness_client.address import WitnessAt
from tests.support.api import PASSWORD, start_game
from tests.support.commands import run_beside
from tests.support.programs import read_until, running, vortejo
from tests.support.signing import forge
from tests.support.terminal import Device, failing, proxy_to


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


@pytest.mark.slow
async def test_a_player_is_told_that_a_pass_would_end_the_game(server, tmp_path):
    table = await start_game(server)
    for _ in range(2):
        await table.act(type="pass")
    name = table.players[(await table.movers())[0]].name
    play = "play", f"{server.url}{table.path}", "--data", tmp_path, "--name", name, "--password", PASSWORD
    _, said = await vortejo(*play, typed="pass\n")
    assert re.search(r"A pass now ends the game\..*Game over", said, re.DOTALL), said


async def test_an_address_with_no_server_is_reported_before_any_question(tmp_path):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unheard.getsockname()[1]}"
        result = await run_beside("play", url, "--data", tmp_path)
    assert result.exit_code == 2
    assert result.output.startswith(f"Error: No answer from {url}")


@pytest.mark.parametrize("given", [["000G-40R4"], ["000G", "40R4"], ["http://localhost", "000G-40R4"]])
async def test_a_recovery_code_on_the_command_line_is_refused_and_not_shown(tmp_path, given):
    result = await run_beside("play", "--data", tmp_path, "--my-key", "take", *given)
    assert result.exit_code == 2
    assert "asks for the recovery code" in result.output
    assert "40R4" not in result.output


async def ana_at(url, data):
    return await Device.at(url, SavedFiles.of(data, url).folder)


@pytest.mark.slow
async def test_a_forged_surrender_on_a_locked_seat_is_disputed_with_the_command_that_is_printed(
    start_server, tmp_path
):
    server = await start_server(system_clock)
    ana = await ana_at(server.url, tmp_path)
    ana.keyring.take(PlayerKey.generate())
    ana.keyring.set_locks(True)
    table, other = await ana.facing(await server.sign_up("Bo"))
    forged = (await forge(server.site, table.id, Surrender(1))).entries[0].seq
    found = await run_beside("play", server.url + other.path, "--data", tmp_path)
    assert found.exit_code == 1
    hint = shlex.split(re.search("of its end: vortejo (.*)", found.output)[1])

    await run_beside(
        "play", server.url, "--data", tmp_path, "--name", "Cai", "--password", PASSWORD, "--my-key", "show"
    )
    for statement in "I did not surrender.", "My seat was locked.":
        sent = await run_beside(*hint[:-1], statement)
        assert (sent.exit_code, ".fault-" in sent.output) == (0, True), sent.output
    dispute = await other.players[0].get(f"{other.path}/disputes/1")
    assert (dispute["kind"], dispute["about"], len(dispute["statements"])) == ("signature", forged, 2)


@pytest.mark.slow
async def test_errors_during_the_wait_lead_to_the_record_or_to_the_way_back(start_server, tmp_path):
    server = await start_server(system_clock)
    async with proxy_to(server) as between:
        table, other = await (await ana_at(between.url, tmp_path)).facing(await server.sign_up("Bo"))
        play = "-m", "service", "play", between.url + other.path, "--data", tmp_path
        async with running(*play) as process:
            process.stdin.write(b"pass\n")
            await read_until(process, "Ana passes")
            between.reads = failing(500)
            await read_until(process, "To come back")
            await read_until(process, "The record is saved")
            assert await process.wait() == 2

        between.reads = failing(500, table.id)
        async with running(*play) as process:
            await read_until(process, "Ana passes")
            await other.surrender(0)
            await read_until(process, "The record is sound.")


@pytest.mark.slow
async def test_ctrl_c_at_a_question_in_a_finished_game_leaves_only_the_question(
    server, tmp_path, monkeypatch
):
    def interrupt(console, table):
        raise KeyboardInterrupt

    _, other = await (await ana_at(server.url, tmp_path)).facing(await server.sign_up("Bo"))
    await other.surrender(0)
    monkeypatch.setattr(game_loop, "ask_about_doubts", interrupt)
    output = (await run_beside("play", server.url + other.path, "--data", tmp_path)).output
    assert ("The record is sound." in output, "goes on" in output) == (True, False)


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
