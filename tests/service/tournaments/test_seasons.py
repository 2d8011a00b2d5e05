"""Whole tournaments on real servers, and what an outsider's audit makes of them."""

import asyncio
import json
from itertools import combinations

import pytest
from msgspec.structs import replace

from events.instant import DAY, HOUR
from games.arbiters import Grant
from games.tournament.deal import game_at
from projections.follow import rebuild
from projections.models.tournaments import MODEL
from service.audit import standings
from service.disputes.feature import Arbitration
from service.tournaments import director
from tests.support.api import eventually
from tests.support.commands import run_beside
from tests.support.disputes import dispute
from tests.support.signing import Key
from tests.support.tournaments import Club, members

NAMES = ["Ana", "Ben", "Ĉiĉo", "Dan", "Eva", "Fil", "Gil", "Hal", "Ida"]
TABLES = ["tournaments", "tournament_games", "tournament_standings"]


@pytest.fixture
def audited(tmp_path):
    async def run(server, status):
        await server.site.follower.settle()
        result = await run_beside("audit", server.url, "--state", tmp_path / "audit.json")
        assert result.exit_code == status, result.output
        return " ".join(result.output.split())

    return run


async def rule(club, table, **ruling):
    [arbiter] = await members(club.server, f"Arbiter of {table.id}")
    await club.server.app[Arbitration].arbiters.change(Grant(arbiter.id))
    path, _ = await dispute(table)
    await arbiter.post(f"{path}/ruling", {"reason": "As the log shows.", **ruling})


async def time_out(club, clock, table):
    """The seat that is to move loses on time. Gives the winner's seat."""
    _, waiting = await table.movers()
    clock.advance(48 * HOUR + 2)
    await club.server.site.sweep()
    assert (await table.view())["result"]["reason"] == "timeout"
    return waiting


async def restart(club, start_server):
    """The server stops before it has seen the round's last results."""
    tables = await club.running()
    await club.server.site.jobs.stop()
    await club.finish(tables)
    await club.server.stop()
    club.move_to(await start_server())


async def rounds_started(club, count):
    async def check():
        return len((await club.view())["rounds"]) == count

    await eventually(check, 10)


async def rows(server):
    return [await server.site.pool.fetch(f"SELECT * FROM {table} ORDER BY 1, 2") for table in TABLES]


def wins(view):
    return {row["player"]["name"]: row["wins"] for row in view["standings"]}


async def test_a_round_robin_of_six(server, start_server, clock, audited, tmp_path):
    club = await Club.open(server, "round-robin", NAMES[:6])
    ana, ben, _, _, _, fil = club.players
    await club.order("start")
    slow, *others = await club.running()
    await club.finish(others)
    await time_out(club, clock, slow)
    await rounds_started(club, 2)
    await restart(club, start_server)
    await rounds_started(club, 3)
    await fil.on(club.server).post(f"{club.path}/withdraw")
    await audited(club.server, 0)
    while (view := await club.hurry())["status"] == "playing":
        await club.finish()

    # Rulings make every game go to whoever joined earlier, except that Ben beats Ana.
    for game in (game for played in view["rounds"] for game in played["tables"]):
        table = club.table(game)
        is_upset = {player.id for player in table.players} == {ana.id, ben.id}
        winners = [int(club.weaker_seat(table) == is_upset)]
        if game["result"]["winners"] != winners:
            await rule(club, table, outcome="changed", winners=winners)
    view = await club.view()
    assert wins(view) == {"Ben": 5, "Ana": 4, "Ĉiĉo": 3, "Dan": 2, "Eva": 1, "Fil": 0}
    assert [row["place"] for row in view["standings"]] == [1, 2, 3, 4, 5, 6]
    assert (view["standings"][-1]["status"], sum(row["walkovers"] for row in view["standings"])) == (
        "withdrawn",
        2,
    )
    met = {(row["player"]["id"], cell["opponent"]) for row in view["cross_table"] for cell in row["rounds"]}
    assert met >= set(combinations([player.id for player in club.players], 2))
    assert view["provisional"]
    clock.advance(14 * DAY)
    assert not (await club.view())["provisional"]

    file = tmp_path / "record.json"
    file.write_text(json.dumps(await club.server.get(f"{club.path}/record")))
    assert (await run_beside("verify", file)).exit_code == 0
    await audited(club.server, 0)
    await club.server.site.pool.execute("UPDATE ratings SET mu = mu + 1 WHERE player = $1", ana.id)
    assert f"leaderboard gives player {ana.id} the rating" in await audited(club.server, 1)
    await club.server.site.pool.execute("UPDATE tournament_standings SET half_wins = 12 WHERE line = 2")
    assert "does not show the standings" in await audited(club.server, 1)


async def test_a_swiss_of_nine(server, start_server, clock, audited):
    club = await Club.open(server, "swiss", NAMES)
    await club.order("start")
    played, slow, *others = await club.running()
    await played.play(2)
    await club.finish([played, *others])
    await time_out(club, clock, slow)
    paired = (await club.hurry())["rounds"]
    await rule(club, played, outcome="changed", winners=[club.weaker_seat(played)])
    assert (await club.view())["rounds"][1]["games"] == paired[1]["games"]
    await restart(club, start_server)
    await rounds_started(club, 3)
    leaving = (await club.running())[0]
    await leaving.players[0].post(f"{club.path}/withdraw")
    assert (await leaving.view())["result"]["winners"] == [1]
    while (view := await club.hurry())["status"] == "playing":
        await club.finish()

    pairs = [frozenset(it["id"] for it in game["players"]) for rd in view["rounds"] for game in rd["tables"]]
    byes = [played["bye"] for played in view["rounds"]]
    assert (len(pairs), len(set(pairs)), len(set(byes[:3])), byes[3]) == (16, 16, 3, None)
    assert sum(wins(view).values()) == 16 + 3
    await audited(club.server, 0)

    before = await rows(club.server)
    await club.server.site.pool.execute("UPDATE tournament_standings SET spread = spread + 1 WHERE line = 9")
    await audited(club.server, 1)
    async with club.server.site.pool.acquire() as connection:
        await rebuild(connection, MODEL, lambda done, total: None)
    assert await rows(club.server) == before
    assert before[0][0]["wake"] is None


async def test_two_servers_start_each_round_once(server, start_server):
    other = await start_server()
    club = await Club.open(server, "swiss", NAMES[:4])
    twin = Club(other, club.organiser, club.players, club.id)
    await club.order("start")
    for _ in range(2):
        await club.finish()
        await director.in_parallel(each.hurry() for each in (club, twin))
    types = [entry["event"]["type"] for entry in (await other.get(f"{club.path}/record"))["events"]]
    assert types[5:] == ["TournamentStarted", "RoundStarted", "RoundStarted", "TournamentEnded", "DealOpened"]
    assert len((await other.get("/games"))["games"]) == 4


async def test_a_round_that_a_crash_left_unseated_is_hidden_and_then_seated(
    server, start_server, monkeypatch
):
    club = await Club.open(server, "round-robin", NAMES[:4])
    await server.site.jobs.stop()
    create = server.site.referee.create

    async def only_first_table(stream, command):
        if command.tournament.table > 1:
            raise ConnectionResetError
        return await create(stream, command)

    monkeypatch.setattr(server.site.referee, "create", only_first_table)
    assert (await club.organiser.send("POST", f"{club.path}/start")).status == 503
    assert (await club.view())["rounds"] == []
    club.move_to(await start_server())
    await rounds_started(club, 1)
    assert len((await server.get("/games"))["games"]) == 2


@pytest.mark.parametrize(
    ("cheat", "found"),
    [({"secret": "77" * 32}, "does not come from the tournament's"), ({"rated": False}, "players and terms")],
)
async def test_the_audit_finds_a_game_that_was_not_dealt_as_promised(
    server, audited, monkeypatch, cheat, found
):
    monkeypatch.setattr(director, "game_at", lambda *place: replace(game_at(*place), **cheat))
    club = await Club.open(server, "swiss", NAMES[:2])
    await club.order("start")
    await club.finish()
    await club.hurry()
    assert found in await audited(server, 1)


@pytest.mark.parametrize("cheat", [None, "no lock", "another key", "a lock unasked"])
async def test_the_audit_holds_each_seats_lock_against_its_entry(server, audited, monkeypatch, cheat):
    club, [ana], key = (
        await Club.open(server, "swiss", ["Ben"], format=2),
        await members(server, "Ana"),
        Key(),
    )
    await ana.post(f"{club.path}/join", key.joining(await club.view(), ana.id, locked=True))
    locks = {
        None: {ana.id: key.public},
        "no lock": {},
        "another key": {ana.id: Key().public},
        "a lock unasked": {ana.id: key.public, club.players[0].id: Key().public},
    }[cheat]
    monkeypatch.setattr(director, "game_at", lambda *place: replace(game_at(*place), locks=locks))
    await club.order("start")
    assert ("is not locked as its player's entry is" in await audited(server, int(bool(cheat)))) == bool(
        cheat
    )


async def test_the_audit_finds_a_game_that_its_tournament_never_set_up(server, audited, monkeypatch):
    commands = []
    monkeypatch.setattr(director, "game_at", lambda *place: commands.append(game_at(*place)) or commands[0])
    await (await Club.open(server, "swiss", NAMES[:2])).order("start")
    await server.site.referee.create("secondtry", commands[0])
    assert "lists this game" in await audited(server, 1)


@pytest.mark.parametrize(
    ("cheat", "found"),
    [
        (lambda game: replace(game, ruling=None), "has the result that is cited"),
        (lambda game: replace(game, ruling=None, seq=game.seq - 3), "a ruling had already replaced"),
    ],
)
async def test_the_audit_finds_a_pairing_that_ignored_a_ruling(
    server, clock, audited, monkeypatch, cheat, found
):
    club = await Club.open(server, "swiss", NAMES[:4])
    await club.order("start")
    voided, last = await club.running()
    await club.finish([voided])
    await rule(club, voided, outcome="void")
    clock.advance(HOUR)
    honest = director.season_in_log

    async def forgetful(*asked):
        season = await honest(*asked)
        return replace(season, games=season.games | {voided.id: cheat(season.games[voided.id])})

    monkeypatch.setattr(director, "season_in_log", forgetful)
    await club.finish([last])
    await club.hurry()
    assert found in await audited(server, 1)


async def test_play_during_an_audit_is_no_fault(server, audited, monkeypatch):
    club = await Club.open(server, "swiss", NAMES[:4])
    await club.order("start")
    loop, shown = asyncio.get_running_loop(), standings._shown

    async def a_round():
        await club.finish()
        await club.hurry()

    async def between_rounds(*asked):
        await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(a_round(), loop))
        view = await shown(*asked)
        await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(a_round(), loop))
        return view

    monkeypatch.setattr(standings, "_shown", between_rounds)
    await audited(server, 0)
    assert (await club.view())["status"] == "ended"
