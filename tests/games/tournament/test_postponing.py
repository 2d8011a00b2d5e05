"""Which time limits a postponement moves, and when it is refused."""

import pytest

from events.instant import DAY, HOUR, later
from events.tournament import Downtime
from games.refusals import Refusal
from games.tournament.commands import Adjudicate, CallOff, GiveBack, Postpone, Schedule
from games.tournament.stepping_in import adjudicated
from tests.support.servers import START
from tests.support.tournaments import ORGANISER, OnPaper


def hour(hours):
    return later(START, hours * HOUR)


def timed(**terms):
    return OnPaper("round-robin", "abcd", **{"format": 2, "round_seconds": DAY, "ends": hour(60), **terms})


def limits(paper):
    return [*(played.until for played in paper.state.rounds), paper.state.ends]


def refused(paper, command, hours):
    with pytest.raises(Refusal) as caught:
        paper.do(command, hour(hours))
    return type(caught.value).__name__


def giving_back(hours, since, until):
    return GiveBack(hours * HOUR, Downtime(hour(since), hour(until)))


def test_a_finished_round_keeps_its_limit_and_a_later_one_gets_the_new_end():
    paper = timed(round_seconds=59 * HOUR).start()
    for game in paper.next_round().games:
        paper.score(game, (2, 1))
    second = paper.next_round()
    [moved] = paper.do(Postpone(ORGANISER, 5 * HOUR), hour(10))
    assert (moved.rounds, limits(paper)) == ((2,), [hour(59), hour(64), hour(65)])
    for game in second.games:
        paper.score(game, (2, 1))
    assert paper.next_round().until == hour(65)


def test_rounds_that_start_together_move_together_and_are_not_decided_at_the_old_time():
    paper = timed(together=True).start()
    first, *_ = [paper.next_round() for _ in range(3)]
    game = first.games[0]
    paper.do(Postpone(ORGANISER, HOUR))
    assert limits(paper) == [hour(25), hour(25), hour(25), hour(61)]
    deciding = Adjudicate((adjudicated(game.stream, 1, (0, 0)),))
    assert refused(paper, deciding, 24) == "WrongDecision"
    paper.do(deciding, hour(25))
    assert paper.do(giving_back(2, 20, 22), hour(25))[0].rounds == (2, 3)


def test_an_end_that_is_postponed_before_the_start_makes_room_for_a_later_start():
    paper = timed()
    assert refused(paper, Schedule(ORGANISER, hour(61)), 0) == "BadEndTime"
    paper.do(Postpone(ORGANISER, DAY))
    assert paper.do(Schedule(ORGANISER, hour(61)))[0].starts == hour(61)


def test_what_an_organiser_is_refused():
    asked = Postpone(ORGANISER, HOUR)
    assert refused(OnPaper("swiss", "ab"), asked, 0) == "NotInFormat"
    assert refused(timed(ends=None), asked, 0) == "NoTimeLimit"
    paper = timed().start()
    paper.next_round()
    assert refused(paper, Postpone("a", HOUR), 0) == "NotOrganiser"
    assert [refused(paper, Postpone(ORGANISER, it), 0) for it in (59, 90 * DAY + 1)] == ["OutOfRange"] * 2
    assert refused(paper, asked, 24) == "LimitPassed"
    for _ in range(10):
        paper.do(asked)
    assert refused(paper, asked, 0) == "PostponedEnough"
    paper.do(CallOff(ORGANISER))
    assert refused(paper, asked, 0) == "TournamentOver"
    paper.do(giving_back(1, 1, 2), hour(34))  # Its games still count, so an outage is still given back.
    assert limits(paper) == [hour(35), hour(71)]


def test_an_outage_is_given_back_when_a_limit_is_due_once_and_within_bounds():
    assert refused(timed(), giving_back(1, 1, 2), 60) == "WrongOutage"
    paper = timed().start()
    paper.next_round()
    assert refused(paper, giving_back(1, 1, 2), 23) == "NotDue"
    assert refused(paper, giving_back(1, 24, 25), 25) == "NotDue"
    assert refused(paper, giving_back(1, 23, 26), 25) == "WrongOutage"
    assert refused(paper, giving_back(3, 1, 2), 24) == "OutOfRange"
    paper.do(giving_back(2, 1, 3), hour(24))
    assert refused(paper, giving_back(2, 2, 4), 26) == "WrongOutage"
