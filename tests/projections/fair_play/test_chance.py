from collections import Counter
from fractions import Fraction
from math import comb, sqrt

from games.crossword.vortludo import CLUSTER_BONUS, CLUSTERS, COLOURS, VORTLUDO
from games.deal import NO_ENTROPY, Dice
from games.rulesets import RULESETS
from projections.fair_play.chance import hit_chances

# Each cluster's bonus is at its top left. Of the stars only I9 is, so 256 - 64 - 3 squares can have a flame.
CORNERS = {cluster[0]: CLUSTER_BONUS[COLOURS[cluster[0]]] for cluster in CLUSTERS}
FLAMES = {"P16": "flame", "P14": "flame"}


def without(*squares):
    return {square: bonus for square, bonus in (CORNERS | FLAMES).items() if square not in squares}


def test_with_the_bonuses_shown_only_the_flames_are_left_to_chance():
    pairs = comb(189, 2)
    chances = hit_chances([], CORNERS, ["B1", "D1", "F1", "A1", "H8"])  # The last two can have no flame.
    assert chances == {0: Fraction(comb(186, 2), pairs), 1: Fraction(3 * 186, pairs), 2: Fraction(3, pairs)}


def test_covered_squares_and_a_flame_that_was_found_narrow_the_search():
    chances = hit_chances(["B1", "D1", "P16"], CORNERS | {"P16": "flame"}, ["F1"])
    assert chances == {0: Fraction(185, 186), 1: Fraction(1, 186)}


def test_a_cluster_s_bonus_is_on_one_of_its_empty_squares():
    covered, visible = ["B1", "B2", *FLAMES], without("A1", "C1")
    assert hit_chances(covered, visible, ["A1"]) == {0: Fraction(1, 2), 1: Fraction(1, 2)}
    assert hit_chances(covered, visible, ["A1", "A2"]) == {1: 1}
    assert hit_chances(covered, visible, ["A1", "C1"]) == {
        0: Fraction(3, 8),
        1: Fraction(1, 2),
        2: Fraction(1, 8),
    }
    assert hit_chances(covered, visible, ["F1"]) == {0: 1}


def test_the_flames_tell_a_little_of_whether_a_star_has_its_cluster_s_bonus():
    # On G8 it leaves 189 squares for the flames, and on H8 190. The odds are as 190 * 189 to 189 * 188.
    chances = hit_chances(["G7", "H7", *FLAMES], without("G7"), ["H8"])
    assert chances == {0: Fraction(190, 378), 1: Fraction(188, 378)}


def test_the_chances_of_a_first_play_are_those_of_the_real_deal():
    laid, deals = ["E8", "F8", "G8", "H8", "I8"], 2000
    layouts = (VORTLUDO.lay_out(Dice(NO_ENTROPY, (), str(deal))) for deal in range(deals))
    seen = Counter(len(layout.keys() & laid) for layout in layouts)
    for hits, chance in hit_chances([], {}, laid).items():
        assert abs(seen[hits] - deals * chance) <= 3 * sqrt(deals * chance) + 1


def test_no_other_ruleset_hides_a_bonus_that_would_need_chances_of_its_own():
    for rules in RULESETS.values():
        layout = rules.lay_out(Dice(NO_ENTROPY, (), "any"))
        options = {name: choices[0] for name, choices in rules.profile.options.items()}
        assert (rules.shown(options, layout) != layout) == (rules is VORTLUDO)
