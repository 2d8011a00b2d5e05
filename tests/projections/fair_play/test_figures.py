import pytest

from projections.fair_play.comparison import Career, Peers, compare
from projections.fair_play.figures import Figures, Luck, Share, figures, luck, share
from projections.fair_play.tally import Tally


def test_a_few_games_get_wilson_s_interval_and_say_that_it_takes_turns_as_independent():
    # Newcombe's examples for the score method: 81 of 263, and 0 of 20.
    assert share([(80, 200), (1, 63), (0, 0)]) == Share(81, 263, 0.308, 0.2553, 0.3662, clustered=False)
    assert share([(0, 20)]) == Share(0, 20, 0, 0, 0.1611, clustered=False)


def test_games_that_differ_widen_the_interval_and_games_that_agree_never_narrow_it():
    alike, unlike = share([(5, 10)] * 10), share([(10, 10), (0, 10)] * 5)
    assert alike == Share(50, 100, 0.5, 0.4038, 0.5962, clustered=True)
    # The variance is 10 * 5² * 10/9 / 100² = 1/36, as of 9 turns.
    # Student's t makes that 9 * (1.96 / 2.262)² = 6.76.
    assert (unlike.low, unlike.high) == pytest.approx((0.199, 0.801), abs=0.001)


def test_hits_are_set_beside_the_range_of_chance():
    assert luck(Tally(hits=31, expected=25, variance=4)) == Luck(31, 25, 21.08, 28.92, 3)
    assert luck(Tally(hits=0, expected=0.5, variance=0.25)) == Luck(0, 0.5, 0, 1.48, -1)


def test_what_was_never_at_stake_has_no_figure():
    assert figures([Tally()], 1) == Figures(1, None, None, None)
    assert figures([], 0) == Figures(0, None, None, None)


def test_a_player_is_placed_among_those_with_enough_games():
    games = [Tally(turns=10, best=5, words=10, rare=2, hits=6, expected=4, variance=2)] * 2
    others = [
        Career(5, Tally(turns=50, best=25, words=50, rare=40, hits=20, expected=20, variance=9)),
        Career(6, Tally(turns=60, best=6, words=60, rare=30, hits=20, expected=20, variance=9)),
        Career(4, Tally(turns=40, best=40, words=40, rare=40, hits=40, expected=10, variance=9)),
    ]
    found = compare("vortludo", "eo", games, others)
    assert found.peers == Peers(games=5, players=2, best_play=1, rare_words=2, hidden_bonuses=0)
    assert (found.other_players, found.others.games, found.others.best_play.count) == (3, 15, 71)
    assert found.player.hidden_bonuses.deviation == 2
    assert [bot.level for bot in found.bots] == [1, 2, 3, 4, 5]
    assert compare("vortludo", "en", games, others).bots == []
