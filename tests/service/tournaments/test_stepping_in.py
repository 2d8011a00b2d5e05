"""Time, forfeits, disqualification and a round's end, on a real server and under an audit."""

import asyncio
import csv
import io

import pytest
from msgspec.structs import replace

from events.instant import DAY, HOUR, later
from projections.follow import rebuild
from projections.models import tournaments
from projections.tournament import season
from service.tournaments import director, views
from service.tournaments.feature import Tournaments
from tests.service.tournaments.test_seasons import NAMES, rows, rule, wins
from tests.support.servers import START
from tests.support.tournaments import Club, members


async def started(server, system, count, **terms):
    """The director acts only when the test says."""
    club = await Club.open(server, system, NAMES[:count], **{"format": 2, "firsts": "balanced", **terms})
    await server.site.jobs.stop()
    await club.order("start")
    return club


async def wake(server):
    await server.site.follower.settle()
    return await server.site.pool.fetchval("SELECT wake FROM tournaments")


async def banks(table):
    return {seat["player"]["name"]: seat["bank"] for seat in (await table.view())["seats"]}


def game_of(player, tables):
    return next(table for table in tables if player in table.players)


async def with_a_score(table):
    while not any(seat["score"] for seat in (await table.view())["seats"]):
        await table.play(1)
    return [seat["score"] for seat in (await table.view())["seats"]]


@pytest.mark.slow
async def test_a_grant_reaches_present_and_future_games_once(server):
    club = await started(server, "round-robin", 4, bank_seconds=HOUR)
    ana, asked = club.players[0], {"player": "Ana", "seconds": DAY}
    once, again = [
        await club.organiser.post(f"{club.path}/time", asked, headers={"Idempotency-Key": "k"}) for _ in "12"
    ]
    assert (once["receipt"], again["entrants"][0]["time_given"]) == (again["receipt"], DAY)
    for _ in range(2):
        held = await banks(game_of(ana, await club.running()))
        assert (held.pop("Ana"), *held.values(), await wake(server)) == (DAY + HOUR, HOUR, None)
        await club.finish()
        await club.hurry()
    assert await club.refusal("time", asked, ana) == (403, "not_organiser")
    assert await club.audit_faults() == []


async def test_a_slow_game_is_decided_by_its_scores_and_the_secret_waits_for_its_end(server, clock):
    club = await started(server, "round-robin", 2, round_seconds=DAY)
    [table] = await club.running()
    assert (await table.view())["to_move"] == 0
    scores = await with_a_score(table)
    leader = int(scores[1] > scores[0])
    assert (await wake(server)).isoformat() == "2026-03-02T10:00:00+00:00"
    clock.advance(DAY)
    await table.play(1)  # Too late to count.
    view = await club.hurry()
    assert view["rounds"][0]["tables"][0]["decided"] == {
        "cause": "time",
        "ranks": [1 + leader, 2 - leader],
        "scores": scores,
    }
    assert (view["status"], view["provisional"], await wake(server)) == ("ended", True, None)
    assert (await club.events("DealOpened"), await club.audit_faults()) == ([], [])

    await table.surrender(leader)
    assert [who["id"] for who in (await club.hurry())["winners"]] == [table.players[leader].id]
    assert len(await club.events("DealOpened")) == 1
    await rule(club, table, outcome="stands")
    assert wins(await club.view())[table.players[leader].name] == 1
    assert (await wake(server), await club.audit_faults()) == (None, [])
    before = await rows(server)
    async with server.site.pool.acquire() as connection:
        await rebuild(connection, tournaments.MODEL, lambda done, total: None)
    assert await rows(server) == before


@pytest.mark.slow
async def test_a_ruling_replaces_a_decision_and_no_round_starts_after_the_end(server, clock):
    club = await started(server, "swiss", 4, rounds=3, round_seconds=DAY, ends=later(START, DAY + HOUR))
    ruled, _ = await club.running()
    clock.advance(DAY)
    assert set(wins(await club.hurry()).values()) == {0.5}
    await ruled.surrender(0)
    await rule(club, ruled, outcome="changed", winners=[0])
    clock.advance(HOUR)
    view = await club.hurry()
    assert (view["status"], view["round"], view["rounds"][0]["tables"][0]["decided"]) == ("ended", 2, None)
    assert [wins(view)[player.name] for player in ruled.players] == [1.5, 0.5]
    assert await club.audit_faults() == []


@pytest.mark.slow
async def test_forfeits_that_are_asked_for_at_once_are_each_counted_once(server):
    club = await started(server, "round-robin", 4, together=True, format=2)
    leavers = [player.name for player in club.players[:2]]
    for name in leavers:
        await club.order("remove", {"player": name})
    await asyncio.gather(*(club.order("forfeit", {"player": name}) for name in leavers * 3))
    tables = [table for played in (await club.view())["rounds"] for table in played["tables"]]
    assert sum(bool(table["decided"]) for table in tables) == 5


async def test_a_leavers_game_counts_as_a_forfeit_and_a_cheat_is_not_the_winner(server, clock):
    club = await started(server, "round-robin", 3, together=True, forfeit_spread=50, rated=False)
    ana, ben, _ = club.players
    [top] = (table for table in await club.running() if {*table.players} == {ana, ben})
    await club.finish([top])
    assert (await top.view())["rated"] is False
    assert await club.refusal("forfeit", {"player": "Ĉiĉo"}) == (409, "still_in")
    await club.order("remove", {"player": "Ĉiĉo"})
    assert (await club.organiser.get(f"{club.path}/me"))["forfeitable"] == [club.players[2].id]
    view, again = [await club.order("forfeit", {"player": "Ĉiĉo"}) for _ in "12"]
    assert (view["receipt"], view["status"]) == (again["receipt"], "ended")
    assert [(row["player"]["name"], row["spread"]) for row in view["standings"]] == [
        ("Ana", 100),
        ("Ben", 0),
        ("Ĉiĉo", -100),
    ]

    view, again = [await club.order("disqualify", {"player": "Ana", "reason": "An engine."}) for _ in "12"]
    assert (view["receipt"], [who["name"] for who in view["winners"]]) == (again["receipt"], ["Ben"])
    assert (view["entrants"][0]["reason"], await server.site.pool.fetchval("SELECT count(*) FROM texts")) == (
        "An engine.",
        2,
    )
    *_, last = csv.reader(io.StringIO(await server.get(f"{club.path}/standings.csv")))
    assert (last[0], last[13], sorted(last[15:])) == (
        "Ana",
        "disqualified",
        ["annulled", "annulled v 1", "annulled v 2"],
    )
    assert await club.refusal("join", {}, ana) == (409, "entries_closed")
    await club.finish()
    await club.hurry()
    assert await club.audit_faults() == []
    clock.advance(14 * DAY)
    assert await club.refusal("disqualify", {"player": "Ben", "reason": "Late."}) == (409, "standings_final")


@pytest.mark.slow
async def test_a_suspended_entrant_is_removed_before_the_next_pairing_and_a_guest_enters_late(server):
    club = await started(server, "swiss", 4)
    club.players += await members(server, "Eva")
    dan, eva = club.players[3:]
    assert (await eva.get(f"{club.path}/me"))["may"] == []
    await club.order("invite", {"invited": ["Eva"]})
    assert await eva.get(f"{club.path}/me") == {
        "part": "invited",
        "removed": False,
        "may": ["join"],
        "forfeitable": [],
        "for_suspension": False,
    }
    await eva.post(f"{club.path}/join")
    await club.finish()
    await server.site.pool.execute("UPDATE players SET suspended = true WHERE id = $1", dan.id)
    view = await club.hurry()
    assert {who["name"] for it in view["rounds"][1]["tables"] for who in it["players"]} == {*NAMES[:3], "Eva"}
    assert await club.events("EntrantRemoved") == [{"player": dan.id, "suspended": True}]
    assert await club.audit_faults() == []


@pytest.mark.slow
async def test_a_late_entrant_to_a_round_robin_adds_rounds(server):
    club = await started(server, "round-robin", 2, cycles=2, rate_unplayed=False)
    club.players += await members(server, "Eva")
    await club.order("invite", {"invited": ["Eva"]})
    view = await club.players[2].post(f"{club.path}/join")
    assert (view["round"], view["planned_rounds"]) == (1, 6)
    while (view := await club.hurry())["status"] == "playing":
        await club.finish()
    assert (wins(view), view["round"]) == ({"Ana": 4, "Ben": 2, "Eva": 0}, 6)
    assert [game["rated"] for game in (await server.get("/games"))["games"]] == [False] * 6
    assert await club.audit_faults() == []


@pytest.mark.slow
async def test_a_round_bears_the_time_of_its_append_even_if_this_servers_clock_is_behind(server, clock):
    club = await started(server, "round-robin", 3, round_seconds=DAY)
    await club.finish()
    clock.advance(2)
    await server.app[Tournaments].tools.describe(club.id, club.organiser.id, "Welcome.")
    clock.advance(-2)
    assert (await club.hurry())["rounds"][1]["until"] == later(START, DAY + 2)
    assert await club.audit_faults() == []


@pytest.mark.slow
async def test_a_game_that_refuses_a_grant_holds_up_nothing(server, clock, monkeypatch):
    club = await started(server, "round-robin", 3, together=True)
    ana, submit = club.players[0], server.site.referee.submit
    stuck, other = (table for table in await club.running() if ana in table.players)

    async def refusing(stream, *more):
        if stream == stuck.id:
            raise server.site.games.damaged(stream)
        return await submit(stream, *more)

    monkeypatch.setattr(server.site.referee, "submit", refusing)
    await club.order("time", {"player": "Ana", "seconds": HOUR})
    assert [(await banks(table))["Ana"] for table in (stuck, other)] == [0, HOUR]
    assert await club.audit_faults() == []
    clock.advance(301)
    await club.order("describe", {"description": "Time has passed."})
    assert await club.audit_faults() == [f"Game {stuck.id} was in play, and never got this time."]
    monkeypatch.undo()
    await club.hurry()
    assert ((await banks(stuck))["Ana"], await club.audit_faults()) == (HOUR, [])


async def slow_game(server, **terms):
    club = await started(server, "round-robin", 2, round_seconds=DAY, **terms)
    [table] = await club.running()
    return club, table


@pytest.mark.parametrize(
    ("played_at", "cited", "is_sound"),
    [(DAY - 300, "before", True), (DAY - 301, "before", False), (DAY, "after", False), (0, "made up", False)],
)
@pytest.mark.slow
async def test_the_audit_holds_a_decision_against_the_plays(
    server, clock, monkeypatch, played_at, cited, is_sound
):
    club, table = await slow_game(server)
    clock.advance(played_at)
    await with_a_score(table)
    honest = director.scores_before
    forged = {
        "before": lambda history, time: (1, (0, 0)),
        "after": lambda history, time: honest(history, later(time, 1)),
        "made up": lambda history, time: (honest(history, time)[0], (1, 500)),
    }
    monkeypatch.setattr(director, "scores_before", forged[cited])
    clock.advance(DAY - played_at)
    await club.hurry()
    assert await club.audit_faults() == (
        [] if is_sound else [f"Game {table.id} did not stand as this decision says."]
    )


@pytest.mark.parametrize(
    ("ended_at", "counts", "found"),
    [(HOUR, False, "had ended in time"), (DAY, True, "ended after its round's time")],
)
@pytest.mark.slow
async def test_the_audit_knows_whether_a_game_ended_in_time(
    server, clock, monkeypatch, ended_at, counts, found
):
    club, table = await slow_game(server)
    clock.advance(ended_at)
    await table.surrender(0)
    clock.advance(DAY - ended_at)
    with monkeypatch.context() as patch:
        patch.setattr(season.Progress, "ended_before", lambda game, time: counts)
        await server.app[Tournaments].director.advance(club.id)
    [fault] = await club.audit_faults()
    assert found in fault


@pytest.mark.parametrize("ends_later", [False, True])
@pytest.mark.slow
async def test_the_audit_finds_a_secret_that_was_opened_while_a_game_ran(
    server, clock, monkeypatch, ends_later
):
    club, table = await slow_game(server)
    clock.advance(DAY)
    with monkeypatch.context() as patch:
        patch.setattr(season.Season, "games_run_on", False)
        await club.hurry()
    if ends_later:
        clock.advance(301)
        await table.surrender(0)
    [fault] = await club.audit_faults()
    assert fault.startswith("This opens the secret")


@pytest.mark.slow
async def test_the_audit_finds_a_surrender_that_is_not_cited_as_a_forfeit(server, clock, monkeypatch):
    club, table = await slow_game(server, forfeit_spread=50)
    await table.surrender(0)
    honest = season.counted
    with monkeypatch.context() as patch:
        patch.setattr(season, "counted", lambda *game: replace(honest(*game), forfeit=False))
        await server.app[Tournaments].director.advance(club.id)
    assert await club.audit_faults() == [
        f"No sound record of game {table.id} has the result that is cited here."
    ]


@pytest.mark.slow
async def test_the_audit_finds_a_wrong_headline(server, clock, monkeypatch):
    club, table = await slow_game(server)
    await table.surrender(0)
    await club.hurry()
    monkeypatch.setattr(views, "winners_shown", lambda *given: [])
    assert await club.audit_faults() == ["The server does not show the winners that the records give."]
