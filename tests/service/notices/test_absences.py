"""Organisers and opponents hear that a player is away."""

import pytest

from events.instant import DAY
from service.notices.absences import STORING_SECONDS
from tests.support.gifts import paired
from tests.support.notices import news_of
from tests.support.tournaments import Club

pytestmark = pytest.mark.slow


async def absences(player):
    return [notice for notice in await news_of(player) if notice["news"].endswith("_away")]


async def leave(player, day):
    assert (await player.send("PUT", "/me/away", {"until": f"2026-03-{day}T00:00:00Z"})).status == 200


async def test_each_is_told_once_and_a_new_date_is_news_once_a_day(server, clock):
    club, _ = await paired(server)
    ana, bo = club.players
    for version in (1, 2):
        game = await ana.post("/games", {"ruleset": "vortludo", "format": version})
        for player in (ana, bo):
            await player.send("POST", f"/games/{game['id']}/join", {})
    await leave(ana, 10)
    assert [[it["text"] for it in await absences(player)] for player in (ana, bo, club.organiser)] == [
        [],
        ["Ana is away until 2026-03-10 00:00 UTC. You can give them time in your game."],
        [
            "Ana, who plays in Printempo, is away until 2026-03-10 00:00 UTC. "
            "Their clock runs unless they are given time."
        ],
    ]
    assert [it["game"] for it in await absences(bo)] == [game["id"]]
    await bo.post("/me/notices/read?kinds=all")
    for day, seconds, is_read in [(11, 0, True), (12, DAY, False)]:
        clock.advance(seconds)
        await leave(ana, day)
        assert [(it["deadline"][:10], it["read"]) for it in await absences(bo)] == [
            (f"2026-03-{day}", is_read)
        ]
    await ana.send("DELETE", "/me/away")
    assert await absences(bo) == await absences(club.organiser) == []


async def test_an_opponent_in_format_1_cannot_give_time_and_is_not_told(server):
    club = await Club.open(server, "round-robin", "AB", format=1)
    await club.order("start")
    await leave(club.players[0], 10)
    assert [len(await absences(player)) for player in (*club.players, club.organiser)] == [0, 0, 1]


async def test_the_absent_player_is_billed_for_each_reader(server, monkeypatch):
    club, _ = await paired(server)
    charged = []
    monkeypatch.setattr("service.notices.absences.charge", charged.append)
    await leave(club.players[0], 10)
    assert charged == [2 * STORING_SECONDS]
