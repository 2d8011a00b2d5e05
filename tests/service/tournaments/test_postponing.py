"""Time limits that an organiser or an outage moves, on real servers and under an audit."""

import asyncio

import pytest

from events.instant import DAY, HOUR, MINUTE, later
from projections.evidence.timeline import Outage
from service.leagues.feature import Leagues
from service.tournaments import director, submitting
from service.tournaments.feature import Tournaments
from service.tournaments.outages import owed
from tests.service.log.test_forgiveness import forgiving as forgiving
from tests.service.log.test_forgiveness import hour, stay_up
from tests.service.tournaments.test_stepping_in import started, wake
from tests.support.leagues import Secretary
from tests.support.notices import items, require_same_after_rebuild, told
from tests.support.tournaments import Club, members

SLOW_MOVES = {"move_seconds": 8 * DAY}  # so that no game is lost on time meanwhile


def limits(view):
    return [*(played["until"] for played in view["rounds"]), view["ends"]]


@pytest.mark.parametrize(
    ("down", "hours"),
    [
        pytest.param([(-9, 0), (48, 60)], None, id="before the start and after the limit"),
        pytest.param([(10, 13)], 3, id="in the middle"),
        pytest.param([(-5, 2)], 2, id="only its part since the start"),
        pytest.param([(47, 49)], 3, id="its own length to come back in"),
        pytest.param([(47, 100)], 64, id="a quarter of a move's time at most"),
        pytest.param([(10, 13), (49, 50), (60, 61)], 4, id="one in the time that another gave back"),
    ],
)
def test_what_outages_take_from_a_limit_after_48_hours(down, hours):
    lost = owed([Outage(hour(since), hour(until)) for since, until in down], hour(0), hour(48), 48 * HOUR)
    assert (lost and lost.seconds / HOUR) == hours


async def test_an_organiser_postpones_once_and_the_game_is_decided_at_the_new_time(server, clock):
    club = await started(server, "round-robin", 2, round_seconds=DAY, ends=hour(30))
    ana, asked = club.players[0], {"seconds": 2 * HOUR}

    async def postpone():
        return await club.organiser.post(f"{club.path}/postpone", asked, headers={"Idempotency-Key": "k"})

    first = await postpone()
    assert (limits(first), (await wake(server)).hour) == ([hour(26), hour(32)], 12)
    assert (await told(ana))[-1] == (
        "Organiser has postponed the time limit in Printempo by 2 hours. "
        "Unfinished games are now decided at 2026-03-02 12:00 UTC."
    )
    clock.advance(25 * HOUR)
    assert (await club.hurry())["status"] == "playing"
    assert "postpone" in (await club.organiser.get(f"{club.path}/me"))["may"]
    clock.advance(HOUR)
    assert await club.refusal("postpone", asked) == (409, "limit_passed")
    assert "postpone" not in (await club.organiser.get(f"{club.path}/me"))["may"]
    assert (await club.hurry())["status"] == "ended"
    assert ((await postpone())["receipt"], await club.audit_faults()) == (first["receipt"], [])


@pytest.mark.slow
async def test_two_servers_that_return_after_the_end_give_the_time_back_once(forgiving, start_server, clock):
    club = await started(forgiving, "round-robin", 2, ends=hour(48), **SLOW_MOVES)
    other = await start_server(forgive_outages=MINUTE)
    await other.site.jobs.stop()
    await stay_up(forgiving, clock, 40 * HOUR)
    clock.advance(10 * HOUR)
    await asyncio.gather(*(it.app[Tournaments].director.advance(club.id) for it in (forgiving, other)))
    down = {"since": hour(40), "until": hour(50)}
    given = [{"seconds": 12 * HOUR, "by": None, "rounds": [1], "down": down}]
    assert (await club.events("DecisionsPostponed"), limits(await club.view())) == (given, [hour(60)] * 2)
    assert (await told(club.organiser))[-1].startswith(
        "After an outage, the time limit in Printempo is postponed by 12 hours."
    )
    await stay_up(forgiving, clock, 10 * HOUR)
    assert ((await club.hurry())["status"], await club.events("DecisionsPostponed")) == ("ended", given)
    assert await club.audit_faults() == []
    await require_same_after_rebuild(forgiving)


async def test_a_step_forward_that_is_undone_meanwhile_decides_no_game(forgiving, clock, monkeypatch):
    club = await started(forgiving, "round-robin", 2, ends=hour(48), **SLOW_MOVES)
    await stay_up(forgiving, clock, 40 * HOUR)
    read = director.season_in_log

    def put_right_and_read(*arguments):
        clock.now = hour(40)
        return read(*arguments)

    monkeypatch.setattr(director, "season_in_log", put_right_and_read)
    clock.advance(10 * HOUR)
    await forgiving.app[Tournaments].director.advance(club.id)
    assert (limits(await club.view()), await club.events("GamesDecided")) == ([hour(48)] * 2, [])


@pytest.mark.slow
async def test_an_outage_costs_no_round_and_one_in_an_earlier_round_adds_to_none(forgiving, clock):
    ending = await started(forgiving, "round-robin", 3, ends=hour(2), **SLOW_MOVES)
    body = {"name": "Somero", "ruleset": "vortludo", "system": "round-robin", "round_seconds": DAY}
    made = await ending.organiser.post("/tournaments", body | SLOW_MOVES)
    endless = Club(forgiving, ending.organiser, ending.players, made["id"])
    for player in endless.players:
        await player.post(f"{endless.path}/join")
    await endless.order("start")
    await ending.finish()
    await endless.finish()
    clock.advance(3 * HOUR)
    view = await ending.hurry()
    assert (view["round"], view["ends"]) == (2, hour(6))
    await stay_up(forgiving, clock, DAY)
    assert limits(await endless.hurry()) == [hour(24), hour(27), hour(51), None]
    assert (await endless.events("DecisionsPostponed"), await ending.audit_faults()) == ([], [])


@pytest.mark.slow
async def test_an_outage_over_the_start_and_the_end_leaves_the_whole_time(forgiving, clock):
    club = await Club.open(forgiving, "swiss", ["Ana", "Bo"], starts=hour(1), ends=hour(3), move_seconds=600)
    clock.advance(10 * HOUR)
    assert (limits(await club.hurry()), await club.audit_faults()) == ([hour(12)] * 2, [])


@pytest.mark.slow
async def test_a_game_that_ends_before_the_time_is_given_back_counts_by_its_own_result(forgiving, clock):
    club = await started(forgiving, "round-robin", 2, round_seconds=HOUR)
    clock.advance(2 * HOUR)
    await club.finish()
    view = await club.hurry()
    assert ([who["name"] for who in view["winners"]], await club.events("GamesDecided")) == (["Ana"], [])
    assert await club.audit_faults() == []


@pytest.mark.slow
async def test_a_forfeit_is_audited_by_the_limit_that_held_then(forgiving, clock):
    club = await started(forgiving, "round-robin", 3, together=True, round_seconds=HOUR)
    await club.order("remove", {"player": "Ana"})
    clock.advance(2 * HOUR)
    await club.finish()
    await stay_up(forgiving, clock, HOUR)
    await forgiving.app[Tournaments].tools.count_forfeits(club.id, club.organiser.id, "Ana")
    view = await club.hurry()
    assert (limits(view), await club.audit_faults()) == ([hour(4)] * 3 + [None], [])


@pytest.mark.slow
async def test_the_audit_finds_a_decision_by_the_scores_at_the_old_limit(server, clock, monkeypatch):
    club = await started(server, "round-robin", 2, round_seconds=HOUR)
    [table] = await club.running()
    await club.order("postpone", {"seconds": DAY})
    clock.advance(2 * HOUR)
    while not any(seat["score"] for seat in (await table.view())["seats"]):
        await table.play(1)
    true_scores = director.scores_before
    monkeypatch.setattr(director, "scores_before", lambda game, cut: true_scores(game, later(cut, -DAY)))
    clock.advance(DAY)
    await club.hurry()
    assert await club.audit_faults() == [f"Game {table.id} did not stand as this decision says."]


@pytest.mark.slow
async def test_the_next_season_waits_for_a_postponed_division_and_is_then_put_off(server, clock):
    await server.site.jobs.stop()
    league = await Secretary.found(server, ["Ana", "Bo"], season_seconds=10 * HOUR, break_seconds=0)
    [division] = await league.next_season()
    await league.sign_up("Ana", "Bo")
    await division.order("postpone", {"seconds": 6 * HOUR})
    season = await league.season(1)
    assert (season["ends"], season["divisions"][0]["ends"]) == (hour(34), hour(40))
    await league.wait_until(hour(38))
    assert [(await league.view())["next"][key] for key in ("season", "starts")] == [2, hour(34)]
    await league.wait_until(hour(40))
    assert [(await league.view())["next"][key] for key in ("season", "starts")] == [2, None]
    assert ((await division.view())["status"], await division.audit_faults()) == ("ended", [])


@pytest.mark.slow
async def test_a_division_that_is_created_after_its_end_concludes(server, clock):
    await server.site.jobs.stop()
    league = await Secretary.found(server, ["Ana", "Bo"], season_seconds=HOUR)
    await server.app[Leagues].director.start_now(league.id, league.organiser.id, 1)
    clock.advance(2 * HOUR)
    await league.hurry()
    [shown] = (await league.season(1))["divisions"]
    assert (shown["status"], shown["games"], shown["winners"]) == ("ended", 0, [])
    assert await Club(server, league.organiser, [], shown["tournament"]).audit_faults() == []


async def test_a_guest_who_has_declined_is_neither_awaited_nor_told_any_more(server):
    club = await Club.open(server, "swiss", [], format=2)
    ana, bo, cy = guests = await members(server, "Ana", "Bo", "Cy")
    await club.order("invite", {"invited": ["Ana", "Bo", "Cy"]})
    for guest in ana, cy:
        await guest.send("POST", f"{club.path}/decline")
    await club.order("remove", {"player": "Cy"})
    view = await club.order("invite", {"invited": ["Cy"]})
    assert [who["id"] for who in view["declined"]] == [ana.id]
    await club.order("schedule", {"starts": hour(5)})
    await club.order("cancel")
    assert [await items(guest) for guest in guests] == [[], ["cancelled"], ["uninvited", "cancelled"]]
    assert (await bo.get(f"{club.path}/me"))["part"] is None
    await require_same_after_rebuild(server)


@pytest.mark.slow
async def test_a_removed_entrant_learns_whether_it_was_for_a_suspension(server):
    club = await started(server, "swiss", 4, rounds=3)
    ana, ben, *_ = club.players
    await club.order("remove", {"player": "Ana"})
    await club.finish()
    suspend = "UPDATE players SET suspended = $2 WHERE id = $1"
    await server.site.pool.execute(suspend, ben.id, True)
    await club.hurry()
    await server.site.pool.execute(suspend, ben.id, False)
    parts = [await who.get(f"{club.path}/me") for who in (ana, ben)]
    assert [(it["removed"], it["for_suspension"]) for it in parts] == [(True, False), (True, True)]


@pytest.mark.slow
async def test_an_act_that_many_are_told_of_is_billed_for_each_reader(server, monkeypatch):
    club = await Club.open(server, "swiss", ["Ana", "Bo", "Cy"], ends=hour(48))
    await members(server, "Di")
    await club.order("invite", {"invited": ["Di"]})
    readers = []
    monkeypatch.setattr(submitting, "charge", lambda seconds: readers.append(round(seconds / 50e-6)))
    await club.order("schedule", {"starts": hour(1)})
    await club.order("start")
    await club.order("postpone", {"seconds": HOUR})
    await club.order("disqualify", {"player": "Cy", "reason": "An engine."})
    await club.order("cancel")
    assert readers == [4, 0, 4, 4, 4]
