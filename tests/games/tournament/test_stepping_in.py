"""The terms and the organisers' acts of format 2, on paper."""

import pytest
from msgspec.structs import replace

from events.instant import DAY, HOUR, later
from games.refusals import Refusal
from games.tournament.commands import (
    Adjudicate,
    Appoint,
    CallOff,
    Conclude,
    CountForfeits,
    Describe,
    Disqualify,
    GrantTime,
    Remove,
    Start,
    Withdraw,
)
from games.tournament.rounds import has_next_round
from games.tournament.stepping_in import adjudicated, forfeited
from tests.support.records import TEXT
from tests.support.servers import START
from tests.support.tournaments import ORGANISER, OnPaper


def refusal(act, *arguments, **terms):
    with pytest.raises(Refusal) as raised:
        act(*arguments, **terms)
    return type(raised.value).__name__


def table(paper):
    return [(row.player, row.half_wins, row.spread) for row in paper.standings()]


def test_a_disqualification_annuls_every_result_against_the_entrant_also_after_the_end():
    paper = OnPaper("round-robin", "abcd", format=2).start().play_out()
    assert paper.do(Conclude(paper.cited))[0].winners == ("a",)
    paper.do(Disqualify(ORGANISER, "a", TEXT))
    assert table(paper) == [("b", 4, 20), ("c", 2, 0), ("d", 0, -20), ("a", 0, 0)]
    assert [row.place for row in paper.standings()] == [1, 2, 3, 4]
    assert refusal(paper.do, Disqualify(ORGANISER, "a", TEXT)) == "AlreadyDisqualified"


def test_in_a_swiss_a_round_against_a_disqualified_entrant_is_a_win_and_holds_nobody_up():
    paper = OnPaper("swiss", "abcd", format=2).start()
    annulled, other = paper.next_round().games
    (cheat, victim), (winner, loser) = annulled.players, other.players
    paper.score(other, (30, 10))
    paper.do(Disqualify(ORGANISER, cheat, TEXT))
    assert table(paper) == [(winner, 2, 20), (victim, 2, 0), (loser, 0, -20), (cheat, 0, 0)]
    second = paper.next_round()
    assert ([game.players for game in second.games], second.bye) == ([(winner, victim)], loser)


@pytest.mark.parametrize(("number", "winners"), [(1, ("a",)), (2, ("b",))])
def test_a_removed_leader_wins_only_in_format_1(number, winners):
    paper = OnPaper("round-robin", "abc", format=number).start().play_out()
    paper.do(Remove(ORGANISER, "a"))
    assert paper.do(Conclude(paper.cited))[0].winners == winners


@pytest.mark.parametrize(("scores", "spread"), [((0, 90), 50), ((30, 0), 50), ((70, 0), 70)])
def test_a_forfeit_is_won_by_at_least_the_stated_spread(scores, spread):
    paper = OnPaper("round-robin", "ab", format=2, forfeit_spread=50).start()
    [game] = paper.next_round().games
    stayer, leaver = game.players
    counting = CountForfeits(ORGANISER, leaver, (forfeited(paper.state, game, leaver, 9, scores),))
    assert refusal(paper.do, counting) == "StillIn"
    paper.do(Remove(ORGANISER, leaver))
    assert (
        refusal(paper.do, replace(counting, results=(replace(counting.results[0], ranks=(2, 1)),)))
        == "WrongDecision"
    )
    paper.do(counting)
    assert table(paper) == [(stayer, 2, spread), (leaver, 0, -spread)]
    assert refusal(paper.do, counting) == "WrongDecision"


def test_so_is_a_walkover():
    paper = OnPaper("round-robin", "abc", format=2, forfeit_spread=50).start()
    paper.do(Withdraw("a"))
    assert table(paper.play_out()) == [("b", 4, 60), ("c", 2, 40), ("a", 0, -100)]


def test_a_round_is_decided_at_its_time_and_the_last_at_the_end():
    ends = later(START, DAY + HOUR)
    paper = OnPaper("round-robin", "abcd", format=2, round_seconds=DAY, ends=ends).start()
    for until in later(START, DAY), ends:
        started = paper.next_round()
        deciding = Adjudicate(tuple(adjudicated(game.stream, 1, (0, 0)) for game in started.games))
        assert (started.until, refusal(paper.do, deciding, later(until, -0.001))) == (until, "WrongDecision")
        paper.do(deciding, until)
    assert not has_next_round(paper.state, ends)
    [ended] = paper.do(Conclude(paper.cited, games_run_on=True))
    assert (sorted(ended.winners), len(ended.results), paper.state.deal_opened) == (list("abcd"), 4, False)
    paper.do(Conclude(paper.cited))
    assert paper.state.deal_opened


def test_the_time_given_to_one_entrant_is_bounded():
    paper = OnPaper("swiss", ["a", "b", ORGANISER], format=2)
    for _ in range(2):
        paper.do(GrantTime(ORGANISER, "a", 90 * DAY))
    for _ in range(20):
        paper.do(GrantTime(ORGANISER, "b", 1))
    asked = [("a", 1), ("b", 1), (ORGANISER, 1), ("z", 1), ("a", 0)]
    assert [refusal(paper.do, GrantTime(ORGANISER, *it)) for it in asked] == [
        "GrantTooLarge",
        "GrantTooLarge",
        "OwnSeat",
        "NotEntered",
        "OutOfRange",
    ]


@pytest.mark.parametrize(
    ("command", "refused"),
    [
        (CallOff("x"), "NotInCharge"),
        (Appoint("x", "x", (ORGANISER, "y")), "NotInCharge"),
        (Appoint("x", ORGANISER, ("x",)), "NotInCharge"),
        (Appoint("a", "a", ()), "NotOrganiser"),
        (Appoint(ORGANISER, ORGANISER, tuple("123456789")), "OutOfRange"),
        (Appoint(None, "y", ("x",)), "NoSuccession"),
        (Appoint(None, "z", ()), "NoSuccession"),
        (Appoint(None, "z", ("x",), "arbiter"), "NoSuccession"),
        (Appoint(None, "z", (), "a"), "EntrantArbiter"),
        (Disqualify("x", "a", TEXT), "NotBegun"),
    ],
)
def test_what_organisers_cannot_do(command, refused):
    assert refusal(OnPaper("swiss", "ab", format=2, co_organisers=("x", "y")).do, command) == refused


@pytest.mark.parametrize(
    "terms",
    [
        {"firsts": "balanced"},
        {"cycles": 2},
        {"forfeit_spread": 1},
        {"round_seconds": DAY},
        {"ends": later(START, DAY)},
        {"description": TEXT},
        {"co_organisers": ("x",)},
    ],
)
def test_format_1_has_none_of_the_terms(terms):
    assert refusal(OnPaper, "round-robin", "", **terms) == "NotInFormat"


def test_nor_any_of_the_acts():
    paper = OnPaper("swiss", "ab").start()
    commands = [
        Describe(ORGANISER, TEXT),
        Appoint(ORGANISER, "a", ()),
        GrantTime(ORGANISER, "a", 1),
        Disqualify(ORGANISER, "a", TEXT),
        CountForfeits(ORGANISER, "a", ()),
        Remove(None, "a"),
    ]
    assert {refusal(paper.do, command) for command in commands} == {"NotInFormat"}


@pytest.mark.parametrize(
    ("system", "terms", "refused"),
    [
        ("swiss", {"cycles": 2}, "OutOfRange"),
        ("round-robin", {"cycles": 0}, "OutOfRange"),
        ("round-robin", {"cycles": 5}, "OutOfRange"),
        ("swiss", {"forfeit_spread": -1}, "OutOfRange"),
        ("swiss", {"round_seconds": 59}, "OutOfRange"),
        ("swiss", {"ends": START}, "BadEndTime"),
        ("swiss", {"ends": later(START, DAY), "starts": later(START, DAY)}, "BadEndTime"),
        ("swiss", {"ends": later(START, 733 * DAY)}, "BadEndTime"),
    ],
)
def test_terms_that_make_no_sense(system, terms, refused):
    assert refusal(OnPaper, system, "", format=2, **terms) == refused


def test_it_cannot_be_started_after_its_end():
    paper = OnPaper("swiss", "ab", format=2, ends=later(START, DAY))
    assert refusal(paper.do, Start(ORGANISER), later(START, DAY)) == "BadEndTime"
