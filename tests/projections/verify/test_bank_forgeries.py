"""What the holder of the server's key might do to a bank, perfectly chained and signed."""

from copy import deepcopy
from functools import cache

import pytest
from msgspec.structs import replace

from events.game import BankUsed, PlayerTimedOut, TimeGiven
from events.instant import HOUR, later
from games.commands import CallTime, GiveTime, Pass, Surrender
from games.decide import decide
from tests.support.records import TEXT, Match, codes, forged, nth, record_of, seen_by, verdict_on
from tests.support.signed_records import with_banks

FORBIDDEN = "The rules forbid this"
honest = cache(with_banks)


def fault_in(entries):
    fault = verdict_on(forged(entries)).fault
    assert fault.against_operator, fault
    return fault


def test_an_honest_record_shows_each_bank_and_says_what_it_cannot():
    match = honest()
    # Each append takes a minute: turn 1 lasts three, and turn 2 two.
    assert match.game.banks == (900 + 300 - 170, 900 + 40 + 500 - 110)
    for seat in None, 0:
        verdict = verdict_on(record_of(seen_by(match.entries, seat)))
        [banks] = [remark.detail for remark in verdict.checked if remark.code == "banks"]
        assert (verdict.sound, banks.endswith(": 17 min 10 s, 22 min 10 s.")) == (True, True)
        assert codes(verdict.notes) == ["time_given"] * 3
        assert codes(verdict.unchecked)[-2:] == ["organiser", "arbiter"]


@pytest.mark.parametrize(
    ("kind", "index", "change"),
    [
        pytest.param("BankUsed", 0, {"seconds": 171}, id="drawn too much"),
        pytest.param("BankUsed", 0, {"seconds": 169}, id="drawn too little"),
        pytest.param("BankUsed", 0, {"seconds": -170}, id="paid in"),
        pytest.param("BankUsed", 0, {"seat": 1}, id="the other seat's"),
        pytest.param("TurnStarted", 1, {"deadline": "2026-03-01T10:03:10.000Z"}, id="a turn with no bank"),
        pytest.param(
            "TimeGiven", 0, {"seconds": 299, "deadline": "2026-03-01T10:20:09.000Z"}, id="not as signed"
        ),
        pytest.param("TimeGiven", 0, {"deadline": "2026-03-01T10:20:11.000Z"}, id="a wrong deadline"),
        pytest.param("TimeGiven", 0, {"role": "arbiter"}, id="a player as arbiter"),
        pytest.param("TimeGiven", 0, {"request": "call me"}, id="free text"),
        pytest.param(
            "TimeGiven", 1, {"deadline": "2026-03-01T10:20:50.000Z"}, id="the other seat's deadline"
        ),
        pytest.param("TimeGiven", 1, {"seconds": -40}, id="time taken away"),
        pytest.param("TimeGiven", 1, {"role": "opponent"}, id="a stranger as opponent"),
        pytest.param("TimeGiven", 1, {"grant": 5}, id="an arbiter's grant"),
        pytest.param("TimeGiven", 2, {"grant": 0}, id="a grant that is no event"),
        pytest.param("TimeGiven", 2, {"by": "p1"}, id="an organiser's grant to themselves"),
    ],
)
def test_a_changed_value(kind, index, change):
    entries = deepcopy(honest().entries)
    event = nth(entries, kind, index)["event"]
    event["data"] |= change
    assert fault_in(entries).seq == event["seq"]


def test_a_bank_that_is_not_drawn_on_or_is_drawn_on_for_a_prompt_move():
    entries = deepcopy(honest().entries)
    entries.remove(used := nth(entries, "BankUsed"))
    assert fault_in(entries).seq == used["event"]["seq"]
    match = Match(format=2, bank_seconds=900)
    mover, seq = match.game.to_move, match.head.seq + 2
    passed, started = decide(match.game, Pass(mover), match.head.at, frozenset())
    assert fault_in(match.store([passed, BankUsed(mover, 1), started], match.head.at).entries).seq == seq


def test_time_that_is_called_while_the_bank_still_has_some():
    match = honest().copy()
    early = later(match.game.deadline, -1)
    match.do(CallTime(), at=early, game=replace(match.game, deadline=early))
    fault = fault_in(match.entries)
    assert nth(match.entries, PlayerTimedOut.__name__)["event"]["seq"] == fault.seq
    assert fault.detail == "Time was called before the deadline."


@pytest.mark.parametrize(
    ("gift", "cause"),
    [
        (TimeGiven(1, 60, "p1", "opponent"), "Nobody can give time to themselves"),
        (TimeGiven(1, HOUR + 1, "p0", "opponent"), "3600 more seconds at most"),
        (TimeGiven(0, 60, "p1", "opponent"), "locked this seat"),
        (TimeGiven(1, 500, "olga", "organiser", grant=7), "already been given"),
        (TimeGiven(1, 60, "p0", "opponent", request=TEXT), "already been given"),
    ],
)
def test_a_gift_that_the_rules_refuse(gift, cause):
    match = honest().copy()
    fault = fault_in(match.store([gift], match.head.at).entries)
    assert (fault.seq, cause in f"{fault.detail} {fault.right}") == (match.head.seq, True), fault


@pytest.mark.parametrize(
    ("terms", "by", "role"), [({}, "p0", "opponent"), ({"format": 2}, "olga", "organiser")]
)
def test_no_gift_in_format_1_and_no_organiser_outside_a_tournament(terms, by, role):
    match = Match(**terms)
    deadline = later(match.game.deadline, 60) if match.game.to_move == 1 else None
    fault = fault_in(match.store([TimeGiven(1, 60, by, role, deadline)], match.head.at).entries)
    assert (fault.seq, FORBIDDEN in fault.detail) == (match.head.seq, True)


def test_no_bank_in_format_1():
    entries = Match(format=2, bank_seconds=60).entries
    del entries[0]["event"]["data"]["format"]
    assert fault_in(entries).seq == 1


def test_no_gift_after_the_twentieth():
    match = Match(format=2)
    for _ in range(20):
        match.do(GiveTime(0, 1, "p1"))
    match.do(GiveTime(0, 1, "ana", "arbiter"))
    assert verdict_on(record_of(match.entries)).sound
    match.do(GiveTime(0, 1, "p1"), game=replace(match.game, gifts=()))
    assert fault_in(match.entries).seq == match.head.seq


def test_a_played_game_that_is_called_unrated():
    match = honest().copy().do(Surrender(0))
    match.entries[-1]["event"]["data"]["unrated"] = True
    assert fault_in(match.entries).seq == match.head.seq
