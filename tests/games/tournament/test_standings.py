import pytest

from games.tournament.commands import Withdraw
from games.tournament.rounds import has_next_round
from tests.support.tournaments import OnPaper


def round_robin(players, **scores):
    """`ab=(30, 10)` says that a scored 30 against b's 10."""
    paper = OnPaper("round-robin", players, together=True).start()
    while has_next_round(paper.state):
        for game in paper.next_round().games:
            pair = "".join(game.players)
            if pair in scores or pair[::-1] in scores:
                paper.score(game, scores.get(pair) or scores[pair[::-1]][::-1])
    return paper.standings()


def test_wins_come_before_spread():
    table = round_robin("abc", ab=(11, 10), ac=(11, 10), bc=(300, 0))
    assert [(row.player, row.half_wins, row.spread) for row in table] == [
        ("a", 4, 2),
        ("b", 2, 299),
        ("c", 0, -301),
    ]


def test_spread_comes_before_who_beat_whom():
    table = round_robin("abc", ab=(20, 10), bc=(60, 10), ca=(30, 10))
    assert [(row.player, row.spread) for row in table] == [("b", 40), ("a", -10), ("c", -30)]


def test_of_two_who_are_level_the_winner_of_their_game_is_first():
    table = round_robin(
        "abcd", ab=(20, 10), ac=(10, 20), ad=(20, 10), bc=(110, 100), bd=(110, 100), cd=(0, 5)
    )
    assert [(row.player, row.half_wins, row.spread, row.head_to_head) for row in table[:2]] == [
        ("a", 4, 10, 2),
        ("b", 4, 10, 0),
    ]


def test_stronger_opponents_come_before_points_scored():
    table = round_robin("abcde", ac=(20, 10), bd=(90, 80), ce=(11, 10))
    assert [(row.player, row.opposition) for row in table[:2]] == [("a", 2), ("b", 0)]


def test_points_scored_come_last_and_equals_share_a_place():
    table = round_robin("abcd", ab=(5, 5), cd=(9, 9))
    assert {row.player: row.place for row in table} == {"c": 1, "d": 1, "a": 3, "b": 3}


@pytest.mark.parametrize(
    ("ranks", "leader", "trailer"),
    [
        ((1, 2), (2, 30, 50), (0, -30, 20)),
        ((2, 1), (0, 0, 50), (2, 0, 20)),
        ((1, 1), (1, 0, 50), (1, 0, 20)),
        ((), (0, 0, 0), (0, 0, 0)),
    ],
    ids=["leader wins", "leader times out or is overruled", "ruled a draw", "void"],
)
def test_what_a_game_at_50_to_20_is_worth(ranks, leader, trailer):
    paper = OnPaper("swiss", "ab").start()
    [game] = paper.next_round().games
    paper.score(game, (50, 20), ranks)
    worth = {row.player: (row.half_wins, row.spread, row.score) for row in paper.standings()}
    assert [worth[player] for player in game.players] == [leader, trailer]


@pytest.mark.parametrize(("system", "half_wins"), [("swiss", 2), ("round-robin", 0)])
def test_a_bye_is_a_win_only_in_a_swiss(system, half_wins):
    paper = OnPaper(system, "abc").start()
    bye = paper.next_round().bye
    [row] = [row for row in paper.standings() if row.player == bye]
    assert (row.half_wins, row.spread, row.byes) == (half_wins, 0, 1)


def test_whoever_was_still_to_meet_a_leaver_has_a_walkover():
    paper = OnPaper("round-robin", "abc", together=True).start()
    paper.do(Withdraw("a"))
    paper.do(Withdraw("b"))
    while has_next_round(paper.state):
        assert not paper.next_round().games
    worth = {row.player: (row.half_wins, row.walkovers, row.spread) for row in paper.standings()}
    assert worth == {"a": (0, 0, 0), "b": (0, 0, 0), "c": (4, 2, 0)}
