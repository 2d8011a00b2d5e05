"""The terminal's client gives time, signed as its other acts are."""

import asyncio
import re

import pytest

from games.banks import OwnSeat
from games.exact_forms import TimeForm
from service.client.connection import Unanswered
from service.terminal.typed import Give, Lay, NotUnderstood, read_line
from tests.support.api import PASSWORD
from tests.support.commands import run_beside
from tests.support.gifts import banks
from tests.support.programs import vortejo


@pytest.mark.parametrize(
    ("line", "read"),
    [
        ("give 10 min", Give(600, None)),
        ("GIVE 2d TO Ana to Bo", Give(172_800, "Ana to Bo")),
        ("give 1h30m", Give(5400, None)),
        ("give H8", Lay("H8", "give")),
        ("2d give", Lay("2d", "give")),
    ],
)
def test_a_typed_gift(line, read):
    assert read_line(line, ()) == read


@pytest.mark.parametrize("line", ["give", "give 5", "give Ana 5m", "give 2d"])
def test_a_gift_that_is_unclear_or_could_be_a_play_is_neither(line):
    with pytest.raises(NotUnderstood, match="give"):
        read_line(line, ())


async def test_a_gift_whose_answer_is_lost_is_made_once(ana, bo, between, impatient):
    table, other = await ana.facing(bo)
    with pytest.raises(OwnSeat):
        table.give_time(TimeForm(1, 60))
    between.loses = lambda path, body: path.endswith("/time")
    for _ in range(2):
        with pytest.raises(Unanswered):
            await asyncio.to_thread(table.give_time, TimeForm(0, 60))
    between.loses = lambda path, body: False
    again = await ana.sit(table.id)
    assert (await banks(other), len(ana.heard("Your gift of time did get through"))) == ([60, 0], 1)
    assert [use.key for use in again.checked.signers[ana.player]] == [ana.keyring.key().public]


async def test_a_bank_needs_a_unit(tmp_path):
    result = await run_beside("play", "--data", tmp_path, "--bank", "15")
    assert (result.exit_code, "--bank: give each number its unit" in result.output) == (2, True)


@pytest.mark.slow
async def test_a_quick_game_shows_its_banks_and_gifts(server, tmp_path):
    play = "play", server.url, "--data", tmp_path, "--name", "Ana", "--password", PASSWORD
    typed = "give 5 m to Nobody\ngive 5 m\nsurrender\ny\n"
    status, output = await vortejo(*play, "--move-time", "10s", "--bank", "15m", typed=typed)
    said = " ".join(output.split())
    assert status == 0, output
    assert "one of these names: Bot (level 2)." in said
    assert said.count("Ana gives Bot (level 2) 5m.") == 1
    assert re.findall(r"bank (\d+m)", said)[-2:] == ["20m", "15m"]
    assert "The bank is used from" in said
