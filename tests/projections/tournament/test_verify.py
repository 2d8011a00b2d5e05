"""Records of tournaments, honest and as the key's holder could forge them."""

from copy import deepcopy

import pytest

from events.instant import later
from games.tournament.commands import Conclude, Invite, Remove, Schedule, Withdraw
from games.tournament.rounds import has_next_round
from tests.support.records import codes, forged, nth, record_of, verdict_on
from tests.support.servers import START
from tests.support.tournaments import ORGANISER, OnPaper


@pytest.fixture(scope="module")
def honest():
    paper = OnPaper("swiss", "abcdefgh")
    for command in Invite(ORGANISER, ("z",)), Schedule(ORGANISER, later(START, 60)), Remove(ORGANISER, "h"):
        paper.do(command)
    paper.start()
    while has_next_round(paper.state):
        for game in paper.next_round().games:
            paper.score(game, (10 * game.table, 5))
        paper.do(Withdraw(paper.state.active[0]))
    paper.do(Conclude(paper.cited))
    return paper.entries()


def sealed(entries):
    return [{"event": entry["event"]} for entry in entries]


def test_an_honest_record_is_sound_at_every_moment(honest):
    verdict = verdict_on(record_of(honest))
    assert (verdict.sound, verdict.kind, codes(verdict.unchecked)) == (True, "tournament", ["cited_results"])
    for count in range(1, len(honest) - 1):
        assert verdict_on(record_of(sealed(honest[:count]))).sound


def test_the_secret_cannot_be_withheld_at_the_end(honest):
    assert verdict_on(record_of(sealed(honest))).fault.code == "withheld"


def swap_opponents(data):
    one, other = (game["players"] for game in data["games"][:2])
    one[1], other[1] = other[1], one[1]


@pytest.mark.parametrize(
    ("kind", "forge"),
    [
        ("TournamentCreated", lambda data: data.update(rules=2)),
        ("TournamentCreated", lambda data: data.update(starts="2026-03-02")),
        ("TournamentCreated", lambda data: data["games"]["tiles"][0].update(count=10**12)),
        ("TournamentStarted", lambda data: data.update(seed="00" * 32)),
        ("TournamentStarted", lambda data: data.update(by="a")),
        ("TournamentStarted", lambda data: data["order"].reverse()),
        ("RoundStarted", swap_opponents),
        ("RoundStarted", lambda data: data["results"].pop()),
        ("RoundStarted", lambda data: data["results"][0].update(scores=[])),
        ("RoundStarted", lambda data: data["games"][0].update(stream="r1t1")),
        ("EntrantWithdrew", lambda data: data.update(player="z")),
        ("TournamentEnded", lambda data: data.update(winners=["z"])),
    ],
)
def test_a_forgery_is_found_at_its_event(honest, kind, forge):
    entries = deepcopy(honest)
    entry = nth(entries, kind, -1)
    forge(entry["event"]["data"])
    assert verdict_on(forged(entries)).fault.seq == entry["event"]["seq"]
