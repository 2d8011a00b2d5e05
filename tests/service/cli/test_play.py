import json
import re
import socket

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
