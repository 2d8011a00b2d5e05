"""A further version of the tournament rules leaves every earlier tournament as it was."""

import pytest
from msgspec.structs import replace

from games.refusals import UnknownRulesVersion
from games.tournament.commands import Conclude
from games.tournament.refusals import TournamentFull
from games.tournament.rounds import has_next_round
from games.tournament.versions import VERSIONS
from tests.support.records import forged, nth, record_of, verdict_on
from tests.support.tournaments import OnPaper


@pytest.fixture
def release_second(monkeypatch):
    """It has other limits, byes and rounds, and ranks the worst first."""
    first = VERSIONS[1]
    swiss = replace(first.swiss, most_entrants=5, bye_half_wins=1, usual_rounds=lambda entrants: 2)
    second = replace(first, version=2, swiss=swiss, ranked_by=lambda row: (-row.half_wins, -row.spread))
    return lambda: monkeypatch.setitem(VERSIONS, 2, second)


def played(players, **terms):
    paper = OnPaper("swiss", players, **terms).start()
    while has_next_round(paper.state):
        for game in paper.next_round().games:
            paper.score(game, (10 * game.table, 5))
    paper.do(Conclude(paper.cited))
    return paper


def test_an_old_record_stays_sound_and_keeps_its_standings(release_second):
    old = played("abcdefg")
    entries, table = old.entries(), old.standings()
    release_second()
    assert verdict_on(record_of(entries)).sound
    assert old.standings() == table
    assert played("abcdefg", rules=1).entries() == entries


def test_a_new_tournament_gets_the_latest_version(release_second):
    release_second()
    new = played("abcde")
    assert (new.state.terms.rules, len(new.state.rounds)) == (2, 2)
    assert [row.half_wins for row in new.standings()] == sorted(row.half_wins for row in new.standings())
    assert sum(row.half_wins for row in new.standings()) == 4 * 2 + 2 * 1  # four games and two byes
    assert verdict_on(record_of(new.entries())).sound
    with pytest.raises(TournamentFull):
        OnPaper("swiss", "abcdef")


def test_a_record_is_held_to_the_version_that_it_names(release_second):
    entries = played("abcde").entries()
    release_second()
    nth(entries, "TournamentCreated")["event"]["data"]["rules"] = 2
    fault = verdict_on(forged(entries)).fault
    assert (fault.code, fault.seq) == ("rule", nth(entries, "TournamentStarted")["event"]["seq"])


def test_an_unknown_version_is_refused():
    with pytest.raises(UnknownRulesVersion, match="version 2 of the rules of tournaments"):
        OnPaper("swiss", "ab", rules=2)
