import hmac

import pytest

from events.game import Table
from events.instant import later
from events.tournament import DealOpened, TournamentCancelled, TournamentEnded
from games.refusals import NotDue
from games.tournament import refusals
from games.tournament.commands import CallOff, Conclude, Enter, Invite, Remove, Schedule, Start, Withdraw
from games.tournament.deal import game_at
from tests.support.servers import START
from tests.support.tournaments import ORGANISER, OnPaper


@pytest.mark.parametrize(
    "command", [Invite("a", ("c",)), Schedule("a", None), Remove("a", "b"), Start("a"), CallOff("a")]
)
def test_only_the_organiser_organises(command):
    with pytest.raises(refusals.NotOrganiser):
        OnPaper("swiss", "ab").do(command)


def test_whoever_withdrew_may_come_back_and_whoever_was_removed_needs_an_invitation():
    paper = OnPaper("swiss", "ab")
    paper.do(Withdraw("a"))
    paper.do(Remove(ORGANISER, "b"))
    paper.do(Enter("a"))
    with pytest.raises(refusals.GuestsOnly):
        paper.do(Enter("b"))
    paper.do(Invite(ORGANISER, ("b",)))
    paper.do(Enter("b"))
    assert paper.state.active == ["a", "b"]


def test_a_full_or_started_tournament_takes_nobody():
    with pytest.raises(refusals.TournamentFull):
        OnPaper("round-robin", map(str, range(51)))
    with pytest.raises(refusals.EntriesClosed):
        OnPaper("swiss", "ab").start().do(Enter("c"))


@pytest.mark.parametrize(
    ("system", "entrants", "asked", "rounds"),
    [
        ("swiss", 2, None, 1),
        ("swiss", 8, None, 3),
        ("swiss", 9, None, 4),
        ("swiss", 4, 9, 3),
        ("round-robin", 6, None, 5),
        ("round-robin", 7, None, 7),
    ],
)
def test_the_number_of_rounds(system, entrants, asked, rounds):
    assert OnPaper(system, map(str, range(entrants)), rounds=asked).start().state.draw.rounds == rounds


def test_at_its_start_time_a_tournament_of_one_is_cancelled():
    paper = OnPaper("swiss", "a", starts=later(START, 60))
    with pytest.raises(NotDue):
        paper.do(Start(None), later(START, 59.999))
    assert paper.do(Start(None), later(START, 60)) == [TournamentCancelled("too-few", None), DealOpened(())]


def test_a_round_waits_for_every_result():
    paper = OnPaper("round-robin", "abcd").start()
    paper.score(paper.next_round().games[0], (1, 0))
    with pytest.raises(refusals.ResultsNeeded):
        paper.next_round()


def test_a_swiss_ends_early_when_one_entrant_is_left():
    paper = OnPaper("swiss", "abc").start()
    [game] = paper.next_round().games
    paper.score(game, (7, 0))
    with pytest.raises(refusals.RoundsRemain):
        paper.do(Conclude(paper.cited))
    for player in game.players:
        paper.do(Withdraw(player))
    assert paper.do(Conclude(paper.cited))[0] == TournamentEnded((game.players[0],))


def test_the_worked_example_in_the_docs():
    def derived(label):
        message = b"\x22" * 32 * 5 + label + b"\0" + bytes(4)
        return hmac.digest(b"\x11" * 32, message, "sha256").hex()

    paper = OnPaper("swiss", "abcde").start()
    started = paper.next_round()
    assert paper.state.draw.seed == derived(b"seed")
    assert game_at(paper.state, Table("t", 1, 2), started.games[1]).secret == derived(b"game 1 2")
    assert paper.state.order == tuple("bacde")
    assert ([game.players for game in started.games], started.bye) == ([("b", "d"), ("a", "c")], "e")
