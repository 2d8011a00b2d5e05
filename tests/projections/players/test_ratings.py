import pytest

from projections.players.ratings import RatedGame, Rating, Skill, fold, shown


def after(*games, **skills):
    list(fold([RatedGame(0, "", "", tuple(players), ranks) for players, ranks in games], skills))
    return skills


def test_two_newcomers_move_as_weng_and_lin_say():
    # s² = (25/3)² + (25/300)² = 69.451, c = √(2(s² + (25/6)²)) = 13.177, and each had an even chance:
    # mu moves by s²/2c = 2.6354, and sigma becomes s√(1 − s³/4c³) = 8.0659.
    skills = after(("ab", (1, 2)))
    assert (skills["a"].mu, skills["a"].sigma) == pytest.approx((27.6354, 8.0659), abs=1e-4)
    assert [shown(skills[name]) for name in "ab"] == [Rating(1579, 242, 1, True), Rating(1421, 242, 1, True)]


def test_a_draw_costs_the_favourite():
    # c = √(16.007 + 64.007 + 2 × 17.361) = 10.7115, and a's chance was 1/(1 + e^(−10/c)) = 0.7178.
    skills = after(("ab", (1, 1)), a=Skill(30, 4), b=Skill(20, 8))
    assert skills["a"].mu == pytest.approx(30 + 16.007 / 10.7115 * (0.5 - 0.7178), abs=1e-3)
    assert skills["b"].mu == pytest.approx(20 + 64.007 / 10.7115 * (0.7178 - 0.5), abs=1e-3)


def test_eight_players_are_rated_by_rank_whatever_their_seats():
    skills = after(("abcdefgh", (3, 8, 1, 5, 2, 7, 4, 6)))
    assert "".join(sorted(skills, key=lambda name: -skills[name].mu)) == "ceagdhfb"
    assert sum(skill.mu for skill in skills.values()) == pytest.approx(8 * 25)


def test_a_void_game_counts_for_nothing():
    assert after(("ab", (1, 2)), ("bc", ())) == after(("ab", (1, 2)))


def test_a_rating_is_provisional_until_the_tenth_game():
    assert [after(*[("ab", (1, 2))] * games)["a"].provisional for games in (9, 10)] == [True, False]
