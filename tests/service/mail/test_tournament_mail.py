"""Mail about tournaments and banks."""

import pytest

from events.instant import MINUTE
from tests.support.api import start_game
from tests.support.mail import ANA, BORIS, PUBLIC_URL, YOUR_TURN, subjects
from tests.support.tournaments import Club, members


@pytest.mark.slow
async def test_a_start_is_one_mail_and_repeated_acts_leave_room_for_what_matters(office, server, pair):
    ana, boris = pair
    terms = {"name": "Somero", "ruleset": "vortludo", "system": "round-robin", "together": True}
    club = Club(server, boris, [ana], (await boris.post("/tournaments", terms))["id"])
    mails = []
    for player in (ana, *await members(server, *"CDEFG")):
        await player.post(f"{club.path}/join")
        mails += await office.collect(server)
    for hour in range(12, 18):
        await club.order("schedule", {"starts": f"2026-03-01T{hour}:00:00Z"})
        mails += await office.collect(server)
    moved = [(ANA, f"Somero now starts at 1 Mar 2026, {hour}:00 UTC") for hour in range(12, 17)]
    assert subjects(mails)[:5] == moved
    assert [(to, subject[-19:]) for to, subject in subjects(mails)[5:]] == 5 * [
        (BORIS, " has entered Somero")
    ]

    await club.order("start")
    await club.hurry()
    [start] = await office.collect(server)
    assert (start["To"], start["Subject"]) == (
        ANA,
        "Somero has started, with all its rounds at once (Vortludo)",
    )
    assert "Somero has started, with all its rounds at once. You play " in start.get_content()
    assert f"{PUBLIC_URL}{club.path}?from=mail" in start.get_content().splitlines()
    await club.order("remove", {"player": "Ana"})
    assert subjects(await office.collect(server)) == [(ANA, "Boris has removed you from Somero")]


@pytest.mark.slow
async def test_a_postponement_is_mailed_with_the_new_time(office, server, pair):
    club = await Club.open(server, "swiss", [], ends="2026-03-08T10:00:00Z")
    await pair[0].post(f"{club.path}/join")
    await club.order("postpone", {"seconds": 90 * MINUTE})
    [mail] = await office.collect(server)
    assert " has postponed the time limit in Printempo by 1 hour and 30 minutes (" in mail["Subject"]
    assert "Unfinished games are now decided at 8 Mar 2026, 11:30 UTC." in mail.get_content()


@pytest.mark.slow
async def test_a_turn_mail_names_its_tournament(office, server, pair, clock):
    club = await Club.open(server, "swiss", [])
    for player in pair:
        await player.post(f"{club.path}/join")
    await club.order("start")
    await office.collect(server)
    clock.advance(2 * MINUTE)
    [mail] = await office.collect(server)
    assert "UTC. The game is in round 1 of Printempo." in mail.get_content()


async def test_a_quick_clock_is_mailed_about_only_when_its_player_has_left_the_board(
    office, server, pair, clock
):
    table = await start_game(server, players=pair, move_seconds=10, bank_seconds=3 * MINUTE)
    # The first player's bank goes from 180 s to 80 s, and then to 10 s.
    for seconds in (110, 0, 80, 0, 19):
        clock.advance(seconds)
        assert await office.collect(server) == []
        await table.play(1)
    to = (ANA, BORIS)[(await table.movers())[0]]
    clock.advance(2 * MINUTE)
    assert subjects(await office.collect(server)) == [(to, YOUR_TURN[to])]
