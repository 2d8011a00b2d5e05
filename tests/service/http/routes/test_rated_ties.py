"""Ties and unplayed games in the ratings."""

import pytest

from projections.models import ratings
from projections.players.ratings import RatedGame
from tests.support.api import eventually
from tests.support.commands import run_beside
from tests.support.disputes import appoint
from tests.support.read_models import rebuild_model, upgrade_again
from tests.support.results import beat, overrule
from tests.support.tournaments import Club, members

JOINT_WINNERS = [1, 1, 3, 4, 5]
BY_FORMAT = {1: [30, 30, 47, -3, -103], 2: [68, 68, 22, -28, -128]}  # as worked out in test_shared_places.py


async def tied_games(server):
    arbiter, tables = await appoint(server, "Arbiter"), {}
    for version in BY_FORMAT:
        players = await members(server, *(f"{name}{version}" for name in "ABCDE"))
        tables[version] = await beat(server, *players, ruleset="triwordz", format=version)
        await overrule(tables[version], arbiter, "changed", ranks=JOINT_WINNERS)
    return tables


async def changes(server, tables):
    return {
        version: [seat["change"] for seat in (await server.get(f"{table.path}/ratings"))["ratings"]]
        for version, table in tables.items()
    }


async def test_the_format_decides_how_a_tie_is_rated_also_in_the_background_and_the_audit(
    server, monkeypatch, tmp_path
):
    monkeypatch.setattr(ratings, "GAMES_AT_ONCE", 0)
    tables = await tied_games(server)

    async def is_rated():
        return await changes(server, tables) == BY_FORMAT

    await eventually(is_rated)
    monkeypatch.undo()
    await rebuild_model(server, ratings.MODEL)
    assert await is_rated()
    audit = await run_beside("audit", server.url, "--state", tmp_path / "audit.json")
    assert (audit.exit_code, "ratings follow from the records: 10." in audit.output) == (0, True)


@pytest.mark.slow
async def test_the_upgrade_rates_the_stored_ties_of_format_2_again(server, monkeypatch):
    monkeypatch.setattr(RatedGame, "shares_places", False)
    tables = await tied_games(server)
    assert await changes(server, tables) == {1: BY_FORMAT[1], 2: BY_FORMAT[1]}
    monkeypatch.undo()
    await upgrade_again(server)

    async def is_rated():
        return await changes(server, tables) == BY_FORMAT

    await eventually(is_rated)


async def test_a_game_whose_loser_never_moved_is_unrated_whatever_is_ruled(server, tmp_path):
    club = await Club.open(server, "round-robin", "AB", cycles=2, together=True, rate_unplayed=False)
    await club.order("start")
    await club.hurry()
    unplayed, played = await club.running()
    for _ in range(2):
        await played.act(type="pass")
    await club.finish([unplayed, played])
    await overrule(
        unplayed, await appoint(server, "Arbiter"), "changed", winners=[club.weaker_seat(unplayed)]
    )
    assert await server.get(f"{unplayed.path}/ratings") == {"ratings": []}
    shown = await server.get("/players/A")
    assert [(it["game"], it["rating"]) for it in shown["history"]["vortludo"]] == [(played.id, 1579)]
    assert (shown["results"]["vortludo"]["played"], shown["results"]["vortludo"]["unrated"]) == (2, 1)
    await club.hurry()
    audit = await run_beside("audit", server.url, "--state", tmp_path / "audit.json")
    assert (audit.exit_code, "ratings follow from the records: 2." in audit.output) == (0, True)
