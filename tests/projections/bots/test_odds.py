import pytest
from msgspec.structs import replace

from games.crossword.classic import LAYOUT
from games.search.position import Position
from projections.bots.odds import bonus_chances, expected_factors
from tests.support.positions import position, started


def chances(game):
    return bonus_chances(Position.of(game, 0), game.visible)


def test_at_the_start_each_square_of_a_cluster_is_as_likely_as_the_next():
    found = chances(started())
    # Two flames among 252 squares that are no stars, each plain three times in four.
    assert found["A1"] == pytest.approx({"letter3": 1 / 4, "flame": 2 / 252})
    assert found["C1"] == pytest.approx({"word2": 1 / 4, "flame": 2 / 252})
    assert found["H8"] == {"letter3": 1 / 4}


def test_covered_squares_narrow_a_cluster_down_and_a_bonus_found_empties_it():
    board = """
           A  B  C
        1  D  O  M
        2  O  .  .
    """
    found = chances(replace(position(rack="", board=board), visible={"C1": "word2"}))
    assert found["B2"] == {"letter3": 1, "flame": 0}
    assert set(found["D1"]) == {"flame"}
    assert sum(square.get("flame", 0) for square in found.values()) == pytest.approx(2)


def test_with_bonuses_shown_only_the_flames_are_left_to_chance():
    game = started(options={"bonuses": "shown"})
    found = chances(game)
    assert all(found[square] == {bonus: 1} for square, bonus in game.visible.items())
    assert {bonus for square in found.keys() - game.visible.keys() for bonus in found[square]} == {"flame"}


def test_a_fixed_layout_leaves_nothing_to_chance():
    game = started("classic")
    factors = expected_factors(Position.of(game, 0), game.visible)
    assert factors.keys() == LAYOUT.keys()
    assert (factors["A1"], factors["F2"]) == ((1, 3), (3, 1))
