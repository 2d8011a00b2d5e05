"""What lists, ratings and standings say of games that an arbiter has ruled on."""

import json

from events.instant import DAY
from projections.models import ratings
from tests.support.api import eventually
from tests.support.commands import run_beside
from tests.support.disputes import appoint, dispute
from tests.support.results import beat, overrule
from tests.support.servers import START
from tests.support.tournaments import Club, members


async def test_a_game_keeps_its_date_and_names_its_present_winner(server, clock, tmp_path):
    table = await beat(server, *await members(server, "Ana", "Boris"))
    clock.advance(3600)
    await dispute(table, seat=1)
    [listed] = (await server.get("/games"))["games"]
    assert (listed["ended_at"], listed["updated_at"]) == (START, clock.now)
    clock.advance(3600)
    await overrule(table, await appoint(server, "Arbiter"), "changed", winners=[1])
    [listed] = (await server.get("/games"))["games"]
    assert (listed["ended_at"], listed["result"]["winners"]) == (START, [1])
    (record := tmp_path / "game.json").write_text(json.dumps(await server.get(f"{table.path}/record")))
    ending = (await run_beside("replay", record)).output
    assert "Boris wins, after an arbiter's ruling." in ending
    assert "  out" not in ending


async def test_a_cheats_games_are_voided_in_one_act_and_all_follows(server, clock, tmp_path, monkeypatch):
    finished = await Club.open(server, "round-robin", ["Cheat", "Ana", "Boris"])
    cheat, ana, boris = finished.players
    await finished.order("start")
    while (await finished.hurry())["status"] != "ended":
        await finished.finish()  # The cheat beats both, and Ana beats Boris.
    clock.advance(15 * DAY)  # Nobody can dispute these games any more.
    terms = {"name": "Somero", "ruleset": "vortludo", "system": "round-robin", "together": True}
    opened = await finished.organiser.post("/tournaments", terms)
    running = Club(server, finished.organiser, [cheat, ana, boris], opened["id"])
    for player in running.players:
        await player.post(f"{running.path}/join")
    await running.order("start")
    await running.hurry()
    await running.finish([table for table in await running.running() if cheat in table.players])
    await beat(server, cheat, boris)
    await beat(server, cheat, ana, boris, ruleset="triwordz")
    assert standings(await finished.view()) == [(1, "Cheat", 2), (2, "Ana", 1), (3, "Boris", 0)]
    assert standings(await running.view())[0] == (1, "Cheat", 2)

    monkeypatch.setattr(ratings, "GAMES_AT_ONCE", 2)  # as on a large site
    listed = (await server.get("/games?player=Cheat&status=ended"))["games"]
    games = [{"id": game["id"], "seen": game["seq"]} for game in listed]
    arbiter = await appoint(server, "Arbiter")
    done = await arbiter.post(
        "/players/Cheat/rulings", {"games": games, "effect": "void", "reason": "Cheated."}
    )
    assert len(done["ruled"]) == 6

    # Boris has played someone with a win, which breaks the tie.
    assert standings(await finished.view()) == [(1, "Ana", 1), (2, "Boris", 0), (3, "Cheat", 0)]
    assert [wins for *_, wins in standings(await running.view())] == [0, 0, 0]
    async with server.session.get(f"{server.url}/api/v1{finished.path}/standings.csv") as sheet:
        assert (await sheet.text("utf-8-sig")).splitlines()[1].startswith('"Ana",1,1,1,')

    async def is_rated():
        return not (await server.get("/players/Cheat"))["rerating"]

    await eventually(is_rated)
    board = (await server.get("/leaderboards/vortludo"))["players"]
    assert [(row["player"]["name"], row["rating"]) for row in board] == [("Ana", 1579), ("Boris", 1421)]
    assert (await server.get("/leaderboards/triwordz"))["players"] == []
    profile = await server.get("/players/Cheat")
    assert (profile["results"]["vortludo"]["played"], profile["head_to_head"]) == (0, [])
    audit = await run_beside("audit", server.url, "--state", tmp_path / "audit.json")
    assert (audit.exit_code, "follow from the records: 2." in audit.output) == (0, True), audit.output


def standings(tournament):
    return sorted((row["place"], row["player"]["name"], row["wins"]) for row in tournament["standings"])
