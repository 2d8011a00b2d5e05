"""What a league accepts and refuses."""

import pytest
from msgspec.structs import replace

from events.instant import DAY, later
from events.league import SeasonPutOff
from events.tournament import Division
from games.league import refusals
from games.league.commands import OrderNewcomers, Reschedule, StartSeason
from games.league.divisions import commitment, division_at
from games.refusals import NotDue, OutOfRange
from games.tournament.commands import Appoint, CallOff, Describe, Enter, Invite, Remove, Withdraw
from games.tournament.evolve import fold
from games.tournament.organising import create
from games.tournament.refusals import BadEndTime, BadStartTime, NotInCharge
from tests.support.leagues import PaperLeague
from tests.support.servers import START
from tests.support.tournaments import ORGANISER


@pytest.mark.parametrize(
    ("terms", "refusal"),
    [
        ({"division_size": 1}, OutOfRange),
        ({"division_size": 33}, OutOfRange),
        ({"division_size": 17, "cycles": 2}, OutOfRange),
        ({"promoted": 3}, OutOfRange),
        ({"season_seconds": 59 * 60}, OutOfRange),
        ({"break_seconds": -1}, OutOfRange),
        ({"starts": START}, BadStartTime),
    ],
)
def test_terms_that_could_not_work_are_refused(terms, refusal):
    with pytest.raises(refusal):
        PaperLeague(**terms)


@pytest.mark.parametrize(("size", "cycles", "most"), [(32, 1, 47), (16, 2, 23)])
def test_the_largest_division_fits_a_round_robin_and_has_the_secret_that_was_fixed(size, cycles, most):
    league = PaperLeague(division_size=size, cycles=cycles)
    fixed = league.state.coming.commitments[0]
    league.sign_up(f"p{number}" for number in range(most))
    league.start()
    division = fold(create(division_at(league.state, Division("league", 1, 1)), league.now))
    assert (len(division.entrants), division.draw.rounds) == (most, cycles * most)
    assert commitment(division.secret) == fixed


def test_seasons_follow_each_other_by_the_calendar_even_if_one_starts_late():
    league = PaperLeague()
    league.sign_up("ab")
    with pytest.raises(NotDue):
        league.do(StartSeason(None, (), ("s",)))
    league.now = "2026-03-05T00:00:00.000Z"
    started, following = league.do(StartSeason(None, (), ("s",)))
    assert started.ends == "2026-04-27T10:00:00.000Z"
    assert (following.starts, following.ends) == ("2026-05-11T10:00:00.000Z", "2026-07-06T10:00:00.000Z")
    assert league.state.coming.members == {}


@pytest.mark.parametrize(("members", "days"), [("a", 1), ("ab", 30)])
def test_a_season_with_too_few_members_or_too_little_time_waits_for_the_organiser(members, days):
    league = PaperLeague()
    league.sign_up(members)
    league.now = later(START, days * DAY)
    assert league.do(StartSeason(None, (), ("s",))) == [SeasonPutOff(1)]
    with pytest.raises(NotDue):
        league.do(StartSeason(None, (), ("s",)))
    league.sign_up("c")
    started, _ = league.do(StartSeason(ORGANISER, (), ("s",)))
    assert (started.ends, started.divisions[0].players) == (later(league.now, 56 * DAY), (*members, "c"))


def test_a_season_needs_two_members_sound_dates_and_the_tables_of_the_last():
    league = PaperLeague()
    with pytest.raises(refusals.TooFewMembers):
        league.do(StartSeason(ORGANISER, (), ("s",)))
    with pytest.raises(BadEndTime):
        league.do(Reschedule(ORGANISER, later(START, 2 * DAY), later(START, DAY)))
    league.sign_up("ab")
    league.start()
    league.sign_up("ab")
    with pytest.raises(refusals.SeasonUnfinished):
        league.do(StartSeason(ORGANISER, (), ("t",)))
    with pytest.raises(refusals.SeasonUnfinished):
        league.start("aX")


def test_a_removal_lasts_until_an_invitation_and_a_suspension_only_costs_the_sign_up():
    league = PaperLeague()
    league.sign_up("ab")
    league.do(Remove(ORGANISER, "a"))
    league.do(Remove(None, "b"))
    with pytest.raises(refusals.LeagueGuestsOnly):
        league.do(Enter("a"))
    league.do(Invite(ORGANISER, ("a",)))
    league.sign_up("ba")
    assert league.start() == ["ba"]


def test_one_player_cannot_fill_the_record_nor_a_season_overflow():
    league = PaperLeague(division_size=2)
    for _ in range(10):
        league.do(Enter("a"))
        league.do(Withdraw("a"))
    with pytest.raises(refusals.TooManySignUps):
        league.do(Enter("a"))
    league.sign_up(f"p{number}" for number in range(40))
    with pytest.raises(refusals.LeagueFull):
        league.do(Enter("b"))


def test_a_co_organiser_runs_it_but_cannot_close_it_or_choose_organisers():
    league = PaperLeague(co_organisers=("co", "other"))
    league.sign_up("ab")
    acts = Invite("x", ("g",)), OrderNewcomers("x", ("b",)), Remove("x", "a"), Describe("x", "cd" * 32)
    for act in acts:
        with pytest.raises(refusals.NotLeagueOrganiser):
            league.do(act)
        league.do(replace(act, by="co"))
    for act in CallOff("co"), Appoint("co", "co", ()), Appoint("co", ORGANISER, ("co",)):
        with pytest.raises(NotInCharge):
            league.do(act)
    league.do(Appoint("co", ORGANISER, ("other",)))
    league.do(Appoint(ORGANISER, "other", ()))
    league.do(CallOff("other"))
    with pytest.raises(refusals.LeagueOver):
        league.do(Enter("c"))
