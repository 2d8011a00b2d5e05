"""A league, as its secretary and members use it over HTTP."""

import asyncio
import json

from events.instant import DAY, later
from service.accounts.players import set_suspended
from service.leagues.feature import Leagues
from service.personal_data import PersonalData
from tests.support.api import eventually
from tests.support.commands import run_beside
from tests.support.gifts import arbiter_of
from tests.support.leagues import Secretary, names_in
from tests.support.postgres import execute
from tests.support.signing import Key


async def test_two_small_seasons_move_one_up_and_one_down_and_pass_an_audit(server, tmp_path):
    league = await Secretary.found(server, "ABCD", division_size=2)
    await league.order("order", {"players": ["D", "C", "B", "A"]})
    for division in await league.next_season():
        await division.finish()
    await league.sign_up(*"ABCD")
    await league.next_season()
    first = await league.season(1)
    assert names_in(first) == [["C", "D"], ["A", "B"]]
    rows = [row for division in first["divisions"] for row in division["standings"]]
    assert [(row["zone"], row["went"], row["spread"]) for row in rows] == [
        (None, "stayed", 50),
        ("relegation", "relegated", -50),
        ("promotion", "promoted", 50),
        (None, "stayed", -50),
    ]
    assert [sorted(names) for names in names_in(await league.season(2))] == [["A", "C"], ["B", "D"]]
    played = (await server.get("/players/A/seasons"))["seasons"]
    assert [(it["season"], it["division"], it["went"]) for it in played] == [(2, 1, None), (1, 2, "promoted")]
    result = await run_beside("audit", server.url, "--state", tmp_path / "audit.json")
    assert result.exit_code == 0, result.output


async def test_each_request_that_is_sent_twice_is_stored_once(server):
    league = await Secretary.found(server, "ABC")
    a, organiser, now = league.players["A"], league.organiser, server.site.clock()
    body = {"name": "Ligo", "ruleset": "vortludo", "starts": later(now, DAY), "description": "Bonvenon"}
    once = {"headers": {"Idempotency-Key": "k"}}
    assert await a.post("/leagues", body, **once) == await a.post("/leagues", body, **once)
    other = await a.send("POST", "/leagues", {**body, "description": "Adiaŭ"}, **once)
    assert other.refusal == (422, "idempotency_key_reused")
    for who, verb, body in [
        (a, "withdraw", None),
        (a, "join", None),
        (organiser, "remove", {"player": "C"}),
        (organiser, "invite", {"invited": ["C"]}),
        (organiser, "order", {"players": ["B"]}),
        (organiser, "schedule", {"starts": later(now, 2 * DAY), "ends": later(now, 9 * DAY)}),
        (organiser, "describe", {"description": "<b>Reguloj</b>"}),
        (organiser, "organisers", {"hand_to": "A"}),
        (organiser, "start", {"season": 1}),
        (a, "close", None),
    ]:
        before = (await league.view())["seq"]
        first, again = [await who.post(f"{league.path}/{verb}", body) for _ in range(2)]
        assert before < first["seq"] == again["seq"], verb
        assert first["receipt"] == again["receipt"], verb
    assert (again["description"], again["season_ends"]) == ("<b>Reguloj</b>", later(now, 7 * DAY))
    assert await server.site.pool.fetchval("SELECT count(*) FROM texts") == 4


async def test_a_locked_sign_up_locks_every_seat_of_that_season(server):
    league, key = await Secretary.found(server, "AB"), Key()
    a = league.players["A"]
    await a.post(f"{league.path}/withdraw")
    body = key.joining(await league.view(), a.id, locked=True)
    assert await a.post(f"{league.path}/join", body) == await a.post(f"{league.path}/join", body)
    assert (await a.send("POST", f"{league.path}/withdraw")).refusal == (403, "seat_locked")
    kept_back = key.joining(await league.view(), a.id)
    [division] = await league.next_season()
    [table] = await division.running()
    locks = {seat["player"]["name"]: seat.get("locked_to") for seat in (await table.view())["seats"]}
    assert locks == {"A": key.public, "B": None}
    assert (await a.send("POST", f"{league.path}/join", kept_back)).refusal == (409, "stale")
    assert [(it["count"], it["league"]) for it in (await server.get("/players/A/keys"))["keys"]] == [
        (1, league.id)
    ]
    notices = (await a.get("/me/notices?kinds=all"))["notices"]
    assert [it["path"] for it in notices if it["kind"] == "new_key"] == [league.path]


async def test_a_season_waits_for_the_last_and_leaves_out_whoever_is_suspended(server):
    league = await Secretary.found(server, "ABC")
    [division] = await league.next_season()
    await league.sign_up(*"ABC")
    await set_suspended(server.site.pool, league.players["C"].id, True)
    for season, code in (2, "season_unfinished"), (3, "wrong_season"):
        refused = await league.organiser.send("POST", f"{league.path}/start", {"season": season})
        assert refused.refusal == (409, code)
    assert "start" not in (await league.organiser.get(f"{league.path}/me"))["may"]
    await league.wait_until((await league.view())["season_ends"])
    await eventually(lambda: may(league, "start"))
    await league.order("start", {"season": 2})
    await league.hurry()
    assert sorted(*names_in(await league.season(2))) == ["A", "B"]
    assert (await division.view())["status"] == "ended"


async def may(league, deed):
    return deed in (await league.organiser.get(f"{league.path}/me"))["may"]


async def test_a_new_co_organiser_runs_the_present_divisions_too(server):
    league = await Secretary.found(server, "ABC")
    [division] = await league.next_season()
    await league.order("organisers", {"add": ["A"]})
    await league.players["A"].post(f"{division.path}/time", {"player": "B", "seconds": 60})
    await league.order("organisers", {"remove": ["A"]})
    refused = await league.players["A"].send("POST", f"{division.path}/time", {"player": "B", "seconds": 60})
    assert refused.refusal == (403, "not_organiser")


async def test_two_servers_start_one_season_and_a_rebuild_shows_the_same(server, start_server):
    league, other = await Secretary.found(server, "ABCD", division_size=2), await start_server()
    await server.site.follower.settle()
    server.site.clock.advance(DAY)
    await asyncio.gather(*(each.app[Leagues].director.advance(league.id) for each in (server, other)))
    await league.hurry()
    assert [len(names) for names in names_in(await league.season(1))] == [2, 2]
    assert (await league.view())["next"]["season"] == 2
    rows = await server.site.pool.fetch("TABLE leagues")
    assert [row["unformed"] for row in rows] == [0]
    assert (await run_beside("rebuild", "--database-url", server.site.settings.database_url)).exit_code == 0
    assert await server.site.pool.fetch("TABLE leagues") == rows


async def test_no_damage_shows_the_secret_of_a_league(server, database_url):
    league = await Secretary.found(server, "AB")
    hidden = await server.site.pool.fetchval(
        "SELECT opened FROM events WHERE stream = $1 AND seq = 1", league.id
    )
    secret = json.loads(hidden)["data"]["secret"]
    assert secret not in str(await server.get(f"{league.path}/record"))
    unlock = "ALTER TABLE events DISABLE TRIGGER append_only"
    await execute(database_url, unlock, "UPDATE events SET body = opened WHERE opened IS NOT NULL")
    assert secret not in str(await server.get(f"{league.path}/record"))


async def test_a_league_outlasts_its_secretary_and_an_arbiter_names_the_next(server):
    league = await Secretary.found(server, "ABC", description="Bonvenon")
    [division] = await league.next_season()
    [foretold] = (await league.organiser.get("/me/erase/tournaments"))["leagues"]
    assert (foretold["fate"], foretold["texts"]) == ("unattended", "kept")
    await server.app[PersonalData].erase_all(league.organiser.id)
    view = await league.view()
    assert (view["name"], view["description"], view["organiser"]["name"]) == ("Ligo", "Bonvenon", "(erased)")

    a, arbiter = league.players["A"], await arbiter_of(server)
    refused = await a.send("POST", f"{league.path}/organisers", {"hand_to": "A"})
    assert refused.refusal == (403, "not_league_organiser")
    assert "replace_organiser" in (await arbiter.get(f"{league.path}/me"))["may"]
    first, again = [await arbiter.post(f"{league.path}/organisers", {"hand_to": "B"}) for _ in range(2)]
    assert first == again
    assert [it["organiser"]["name"] for it in (first, await division.view())] == ["B", "B"]
    report = await a.post("/reports", {"about": "league", "league": league.id, "comment": "Rude."})
    assert (report["about"], report["league"]) == ("text", league.id)


async def test_an_erasure_hands_a_league_to_its_co_organiser_or_closes_an_empty_one(server):
    league = await Secretary.found(server, "AB")
    await league.order("organisers", {"add": ["A"]})
    await league.organiser.post(f"{league.path}/join")
    body = {"name": "Mia", "ruleset": "vortludo", "starts": later(server.site.clock(), DAY)}
    empty = (await league.organiser.post("/leagues", body))["id"]
    await server.app[PersonalData].erase_all(league.organiser.id)
    view, closed = await league.view(), await server.get(f"/leagues/{empty}")
    assert (view["organiser"]["name"], view["co_organisers"], view["next"]["signed_up"]) == ("A", [], 2)
    assert (closed["name"], closed["next"]) == ("(erased)", None)


async def test_a_promotion_zone_does_not_reach_a_disqualified_member(server):
    league = await Secretary.found(server, "ABCDEF", promoted=2)
    top, bottom = await league.next_season()
    await bottom.order("disqualify", {"player": "E", "reason": "Cheated."})
    await top.finish()
    await league.sign_up(*"ABCDEF")
    await league.next_season()
    rows = [row for division in (await league.season(1))["divisions"] for row in division["standings"]]
    assert [(row["player"]["name"], row["zone"], row["went"]) for row in rows[2:]] == [
        ("C", "relegation", "stayed"),
        ("D", "relegation", "relegated"),
        ("F", "promotion", "promoted"),
        ("E", None, "stayed"),
    ]


async def test_dates_that_the_season_under_way_would_use_up_are_refused(server):
    league = await Secretary.found(server, "AB")
    [division] = await league.next_season()
    dates = {"starts": later(now := server.site.clock(), DAY), "ends": later(now, 20 * DAY)}
    refused = await league.organiser.send("POST", f"{league.path}/schedule", dates)
    assert refused.refusal == (409, "season_unfinished")
    await division.finish()
    await league.hurry()
    assert (await league.order("schedule", dates))["next"]["ends"] == dates["ends"]


async def test_the_next_season_waits_for_a_division_that_was_postponed(server):
    league = await Secretary.found(server, "ABCD", division_size=2, break_seconds=0, bank_seconds=90 * DAY)
    _, bottom = await league.next_season()
    await league.sign_up(*"ABCD")
    planned = (await league.view())["season_ends"]
    await bottom.order("postpone", {"seconds": DAY})
    assert [it["ends"] for it in (await league.season(1))["divisions"]] == [planned, later(planned, DAY)]
    await league.wait_until(planned)
    view = await league.view()
    assert (view["season"], view["season_ends"]) == (1, later(planned, DAY))
    await league.wait_until(view["season_ends"])
    assert (await league.view())["season"] == 2


async def test_a_cheat_can_be_disqualified_until_the_next_season_starts(server):
    league = await Secretary.found(server, "ABC")
    [division] = await league.next_season()
    await division.finish()
    await league.sign_up(*"ABC")
    await league.wait_until(later(server.site.clock(), 15 * DAY))
    assert "disqualify" in (await league.organiser.get(f"{division.path}/me"))["may"]
    view = await division.order("disqualify", {"player": "A", "reason": "Cheated."})
    assert [winner["name"] for winner in view["winners"]] == ["B"]
    await league.next_season()
    late = await league.organiser.send(
        "POST", f"{division.path}/disqualify", {"player": "B", "reason": "No."}
    )
    assert late.refusal == (409, "standings_final")
