"""A tournament's record that uses every term and act of format 2: honest, changed and forged."""

from copy import deepcopy
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from events.instant import DAY, HOUR, later
from events.tournament import Downtime
from games.tournament.commands import (
    Adjudicate,
    Appoint,
    Conclude,
    CountForfeits,
    Describe,
    Disqualify,
    Enter,
    GiveBack,
    GrantTime,
    Invite,
    Postpone,
    Remove,
    Schedule,
)
from games.tournament.stepping_in import adjudicated, forfeited
from tests.projections.tournament.test_verify import sealed
from tests.projections.verify.test_tampering import OTHER_VALUES
from tests.support.records import TEXT, codes, forged, nth, record_of, verdict_on
from tests.support.servers import START
from tests.support.tournaments import ORGANISER, OnPaper


@cache
def honest():
    paper = OnPaper(
        "round-robin",
        "abcde",
        format=2,
        games={"bank_seconds": 600, "rated": False, "rate_unplayed": False},
        firsts="balanced",
        cycles=2,
        forfeit_spread=50,
        round_seconds=DAY,
        ends=later(START, 30 * DAY),
        description=TEXT,
        co_organisers=("x", "y"),
    )
    for command in Schedule("x", later(START, 60)), Describe("x", "ab" * 32), Remove(None, "e"):
        paper.do(command)
    given_up, slow = paper.start().next_round().games
    leaver, (cheat, late_friend) = given_up.players[0], slow.players
    for command in (
        Invite("x", ("f",)),
        Enter("f"),
        GrantTime("x", late_friend, 3600, TEXT),
        Postpone("x", HOUR, TEXT),
        Remove("x", leaver),
        CountForfeits("y", leaver, (forfeited(paper.state, given_up, leaver, 8, (12, 0)),)),
    ):
        paper.do(command)
    paper.do(GiveBack(HOUR, Downtime(later(START, HOUR), later(START, 2 * HOUR))), later(START, 25 * HOUR))
    paper.do(Adjudicate((adjudicated(slow.stream, 11, (7, 30)),)), later(START, 26 * HOUR))
    for command in (
        Disqualify("y", cheat, TEXT),
        Appoint(ORGANISER, "x", ("y",)),
        Appoint(None, "y", ()),
        Appoint(None, "z", (), "arbiter"),
    ):
        paper.do(command)
    paper.play_out().do(Conclude(paper.cited, games_run_on=True))
    paper.do(Conclude(paper.cited))
    return paper.entries()


def test_it_is_sound_with_each_stepping_in_noted_and_what_it_cannot_show():
    verdict = verdict_on(record_of(honest()))
    assert verdict.sound
    assert [honest()[note.seq - 1]["event"]["type"] for note in verdict.notes if note.seq] == [
        "EntrantRemoved",
        "EntrantJoined",
        "EntrantGivenTime",
        *["DecisionsPostponed", "GamesDecided"] * 2,
        "EntrantDisqualified",
        *["OrganisersChanged"] * 3,
    ]
    assert set(codes(verdict.unchecked)) >= {
        "decided_games",
        "granted_time",
        "outages",
        "appointing_arbiter",
        "account_states",
    }
    for count in range(1, len(honest())):
        assert verdict_on(record_of(sealed(honest()[:count]))).sound


def leaves(holder, path=()):
    for key in holder if isinstance(holder, dict) else range(len(holder)):
        if holder[key] and isinstance(holder[key], dict | list):
            yield from () if key in ("tiles", "alphabet") else leaves(holder[key], (*path, key))
        else:
            yield *path, key


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.data())
def test_no_change_to_one_value_is_sound(data):
    record = record_of(honest())
    seq = data.draw(st.integers(1, len(record["events"])))
    holder = record["events"][seq - 1]["event"]["data"]
    *path, key = data.draw(st.sampled_from(list(leaves(holder))))
    for step in path:
        holder = holder[step]
    holder[key] = data.draw(OTHER_VALUES.filter(lambda new: repr(new) != repr(holder[key])))
    fault = verdict_on(record).fault
    assert (fault.seq, fault.against_operator) == (seq, False)


@pytest.mark.parametrize(
    ("kind", "index", "forge"),
    [
        ("TournamentCreated", 0, lambda data: data.pop("format")),
        ("TournamentCreated", 0, lambda data: data.update(cycles=5)),
        ("TournamentCreated", 0, lambda data: data.update(description="Welcome!")),
        ("TournamentCreated", 0, lambda data: data.update(co_organisers=["x", "x"])),
        ("TournamentCreated", 0, lambda data: data["games"].update(bank_seconds=-1)),
        ("StartScheduled", 0, lambda data: data.update(by="a")),
        ("TournamentDescribed", 0, lambda data: data.update(description="Welcome!")),
        ("EntrantJoined", 0, lambda data: data.update(key="ab" * 32)),
        ("EntrantJoined", -1, lambda data: data.update(player="uninvited")),
        ("EntrantRemoved", 0, lambda data: data.update(by="x")),
        ("EntrantGivenTime", 0, lambda data: data.update(by="a")),
        ("EntrantGivenTime", 0, lambda data: data.update(seconds=91 * DAY)),
        ("DecisionsPostponed", 0, lambda data: data.update(by="a")),
        ("DecisionsPostponed", 0, lambda data: data.update(by=None)),
        ("DecisionsPostponed", 0, lambda data: data.update(seconds=-HOUR)),
        ("DecisionsPostponed", 0, lambda data: data.update(seconds=91 * DAY)),
        ("DecisionsPostponed", 0, lambda data: data.update(rounds=[])),
        ("DecisionsPostponed", 0, lambda data: data.update(request="Please.")),
        ("DecisionsPostponed", 1, lambda data: data.update(by="x")),
        ("DecisionsPostponed", 1, lambda data: data.update(seconds=2 * HOUR + 1)),
        ("DecisionsPostponed", 1, lambda data: data.update(rounds=[1, 2])),
        ("DecisionsPostponed", 1, lambda data: data["down"].update(since=later(START, -1))),
        ("DecisionsPostponed", 1, lambda data: data["down"].update(until=later(START, 2 * DAY))),
        ("DecisionsPostponed", 1, lambda data: data["down"].update(until="2026-03-01Tnoon")),
        ("EntrantDisqualified", 0, lambda data: data.update(by="a")),
        ("EntrantDisqualified", 0, lambda data: data.update(reason="A cheat.")),
        ("GamesDecided", 0, lambda data: data["results"][0]["ranks"].reverse()),
        ("GamesDecided", 0, lambda data: data["results"][0].pop("forfeit")),
        ("GamesDecided", 0, lambda data: data.pop("by")),
        ("GamesDecided", 1, lambda data: data["results"][0]["ranks"].reverse()),
        ("GamesDecided", 1, lambda data: data["results"][0].update(stream="r1t1")),
        ("OrganisersChanged", 0, lambda data: data.update(by="y")),
        ("OrganisersChanged", 1, lambda data: data.update(organiser="a")),
        ("OrganisersChanged", 2, lambda data: data.pop("arbiter")),
        ("OrganisersChanged", 2, lambda data: data.update(by="y")),
        ("RoundStarted", 0, lambda data: data["games"][0]["players"].reverse()),
        ("RoundStarted", 0, lambda data: data.update(until=later(START, DAY + 1))),
        ("RoundStarted", 1, lambda data: data["results"][0].update(scores=[0, 99])),
        ("TournamentEnded", 0, lambda data: data.update(winners=["f"])),
        ("TournamentEnded", 0, lambda data: data["results"].pop()),
    ],
)
def test_a_forgery_is_found_at_its_event(kind, index, forge):
    entries = deepcopy(honest())
    entry = nth(entries, kind, index)
    forge(entry["event"]["data"])
    assert verdict_on(forged(entries)).fault.seq == entry["event"]["seq"]


def test_a_decision_before_the_postponed_limit_is_found():
    entries = deepcopy(honest())
    nth(entries, "DecisionsPostponed", 1)["event"]["data"]["seconds"] += 1
    assert verdict_on(forged(entries)).fault.seq == nth(entries, "GamesDecided", 1)["event"]["seq"]
