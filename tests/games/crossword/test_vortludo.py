"""The rules of Vortludo, in the order of its original description.

D, J, K and M are worth 2, V 3, Ĉ 4, Z 5 and H 8. The other letters here are worth 1.
"""

from collections import Counter

import pytest
from msgspec.structs import replace

from events.game import TilesDrawn
from events.instant import HOUR, later
from games.commands import CallTime, Pass, Place, Surrender, Swap
from games.crossword.placement import Gap, MissesStar, NotConnected, NotInLine, NoWord
from games.crossword.rules import NotInDictionary
from games.crossword.vortludo import VORTLUDO
from games.refusals import GameOver, NoTiles, NotOnRack, PoolTooSmall, SquareRepeated, SquareTaken
from tests.support.positions import NOW, after, decided, laying, placed, position, score, started, typed

DOMO = """
       H  I  J  K  L
    8  D  O  M  O  .
"""


def test_the_highest_score_wins_and_equal_scores_share_the_win():
    game = position(rack="A", other="E")
    passes = Pass(0), Pass(1), Pass(0)
    assert after(replace(game, scores=(10, 11)), *passes).ending.winners == (1,)
    assert after(replace(game, scores=(10, 10)), *passes).ending.winners == (0, 1)


def test_bare_roots_are_words():
    assert score(position(rack="DOM"), "8H dom") == 2 + 1 + 2
    assert score(position(rack="HUND"), "8H hund") == 8 + 1 + 1 + 2


def test_a_word_outside_the_dictionary_is_refused_by_name():
    with pytest.raises(NotInDictionary, match="MDO is not in the dictionary"):
        score(position(rack="DOM"), "8H mdo")


def test_either_player_may_start():
    firsts = Counter(started(seed=seed).to_move for seed in range(200))
    assert 70 < firsts[0] < 130
    assert firsts[0] + firsts[1] == 200


def test_each_player_starts_with_seven_tiles():
    game = started()
    assert [len(rack) for rack in game.racks] == [7, 7]
    assert len(game.pool) == 100 - 14


@pytest.mark.parametrize(("pool", "held"), [("EEEEE", 7), ("EE", 5), ("", 3)])
def test_the_rack_is_refilled_while_the_pool_lasts(pool, held):
    game = position(rack="DOMOAAA", pool=pool)
    assert len(after(game, typed(game, "8H domo")).racks[0]) == held


def test_the_tiles_come_with_the_dictionary():
    tiles = started().terms.tiles
    fewer = tuple(kind for kind in tiles if kind.letter != "A")
    assert len(started(tiles=fewer).pool) == 100 - 8 - 14
    assert "Q" in started(dictionary="en").kinds
    assert "Q" not in started().kinds


def test_the_game_is_over_when_a_player_uses_the_last_tiles():
    game = position(rack="DOM", other="Z", pool="")
    ended = after(game, typed(game, "8H dom"))
    assert (ended.status, ended.ending.reason, ended.ending.winners) == ("ended", "out", (0,))


def test_emptying_the_rack_does_not_end_the_game_while_the_pool_has_a_tile():
    game = position(rack="DOM", pool="E")
    assert after(game, typed(game, "8H dom")).status == "playing"


@pytest.mark.parametrize("seat", [0, 1])
def test_whoever_surrenders_loses_in_or_out_of_turn_whatever_the_score(seat):
    scores = (99, 1) if seat == 0 else (1, 99)
    ending = after(replace(position(rack="DOM"), scores=scores), Surrender(seat)).ending
    assert (ending.reason, ending.winners, ending.scores) == ("surrender", (1 - seat,), scores)


def test_a_player_who_takes_48_hours_loses():
    game = replace(position(rack="DOM"), scores=(99, 1))
    assert game.deadline == "2026-03-03T10:00:00.000Z"
    ending = after(game, CallTime(), now=later(NOW, 48 * HOUR)).ending
    assert (ending.reason, ending.winners, ending.scores) == ("timeout", (1,), (99, 1))


@pytest.mark.parametrize("play", ["8F dom", "8I dom", "9F dom", "I9 dom"])
def test_the_first_word_may_cover_any_of_the_four_stars(play):
    assert score(position(rack="DOM"), play) == 5


@pytest.mark.parametrize("play", ["8E dom", "8J dom", "7H dom", "10H dom"])
def test_the_first_word_must_cover_a_star(play):
    with pytest.raises(MissesStar):
        score(position(rack="DOM"), play)


def test_one_tile_is_not_a_first_word():
    with pytest.raises(NoWord):
        decided(position(rack="A"), Place(0, laying(H8="A")))


def test_words_read_left_to_right_or_downwards():
    game = position(rack="HUND")
    assert [tile.square for tile in placed(game, "8H hund").tiles] == ["H8", "I8", "J8", "K8"]
    assert [tile.square for tile in placed(game, "H8 hund").tiles] == ["H8", "H9", "H10", "H11"]
    with pytest.raises(NotInDictionary):
        decided(game, Place(0, laying(H8="D", I8="N", J8="U", K8="H")))


def test_an_option_has_words_across_spelled_from_the_right():
    game = position(rack="HUND", options={"across": "right-to-left"})
    play = placed(game, "8K hund")
    assert play.tiles == laying(H8="D", I8="N", J8="U", K8="H")
    assert (play.words[0].word, play.words[0].square) == ("HUND", "K8")
    assert score(game, "H8 hund") == 12
    with pytest.raises(NotInDictionary):
        decided(game, Place(0, laying(H8="H", I8="U", J8="N", K8="D")))


@pytest.mark.parametrize(
    ("tiles", "refusal"),
    [
        (laying(A1="A", B1="L"), NotConnected),
        (laying(L9="A", M9="L"), NotConnected),  # a corner is not a touch
        (laying(H9="A", I10="L"), NotInLine),
        (laying(H9="A", H11="L"), Gap),
        (laying(H8="A"), SquareTaken),
        (laying(H9="A") + laying(H9="L"), SquareRepeated),
        ((), NoTiles),
    ],
)
def test_later_tiles_go_in_one_unbroken_line_that_touches_the_board(tiles, refusal):
    with pytest.raises(refusal):
        decided(position(rack="AL", board=DOMO), Place(0, tiles))


def test_a_play_may_go_round_tiles_on_the_board():
    assert score(position(rack="AO", board=DOMO), "J7 amo") == 1 + 2 + 1


def test_every_word_formed_counts_and_must_be_a_word():
    play = placed(position(rack="NUK", board=DOMO), "L8 nuk")
    assert [(word.word, word.score) for word in play.words] == [("NUK", 1 + 1 + 2), ("DOMON", 7)]
    assert play.score == 11
    with pytest.raises(NotInDictionary, match="DOMOK"):
        score(position(rack="KUN", board=DOMO), "L8 kun")


def test_a_word_is_the_sum_of_its_letters():
    assert score(position(rack="ĈEVALO"), "8H ĉevalo") == 4 + 1 + 3 + 1 + 1 + 1


def test_a_blank_is_any_letter_and_worth_nothing_for_good():
    game = position(rack="?EVALO", other="N")
    assert score(game, "8H ĉevalo") == 0 + 1 + 3 + 1 + 1 + 1
    assert score(after(game, typed(game, "8H ĉevalo")), "8H ĉevalon") == 7 + 1


def test_c_on_the_rack_is_not_ĉ():
    with pytest.raises(NotOnRack, match="Ĉ"):
        decided(position(rack="CU"), Place(0, laying(H8="Ĉ", I8="U")))


def test_the_board_is_16_by_16_in_chequered_clusters_of_four():
    board = VORTLUDO.profile.board
    assert (board.columns, board.rows) == (16, 16)
    assert {board.colours[square] for square in ("A1", "B1", "A2", "B2", "C3", "P16")} == {"blue"}
    assert {board.colours[square] for square in ("C1", "D2", "A3", "B4", "P1", "A16")} == {"green"}
    assert Counter(board.colours.values()) == {"blue": 128, "green": 128}


@pytest.mark.parametrize("seed", range(10))
def test_each_cluster_holds_one_bonus_of_its_colour_and_two_flames_lie_elsewhere(seed):
    layout = started(seed=seed).layout
    for row in range(1, 17, 2):
        for column in range(0, 16, 2):
            cluster = [
                f"{'ABCDEFGHIJKLMNOP'[column + right]}{row + down}" for right in (0, 1) for down in (0, 1)
            ]
            bonuses = [layout[square] for square in cluster if layout.get(square, "flame") != "flame"]
            assert bonuses == ["word2" if (row // 2 + column // 2) % 2 else "letter3"]
    flames = {square for square, bonus in layout.items() if bonus == "flame"}
    assert len(flames) == 2
    assert not flames & {"H8", "I8", "H9", "I9"}


def test_the_bonuses_are_drawn_anew_for_each_game():
    layouts = [started(seed=seed).layout for seed in range(40)]
    assert all(any(square in layout for layout in layouts) for square in ("A1", "B1", "A2", "B2"))
    assert not any(all(square in layout for layout in layouts) for square in layouts[0])


def test_bonuses_are_hidden_until_covered_unless_shown_and_flames_always():
    assert started().visible == {}
    shown = started(options={"bonuses": "shown"})
    assert Counter(shown.visible.values()) == {"letter3": 32, "word2": 32}
    game = position(rack="DOM", board="H I J K \n 8 3l . fl 2w")
    assert after(game, typed(game, "8H dom")).visible == {"H8": "letter3", "J8": "flame"}


@pytest.mark.parametrize(
    ("row", "points", "working"),
    [
        ("3l .  .  . ", 2 * 3 + 1 + 2 + 1, "2×3 + 1 + 2 + 1"),
        (".  2w .  . ", (2 + 1 + 2 + 1) * 2, "(2 + 1 + 2 + 1) × 2"),
        (".  2w 3l . ", (2 + 1 + 2 * 3 + 1) * 2, "(2 + 1 + 2×3 + 1) × 2"),
        (".  .  .  fl", (2 + 1 + 2 + 1) * 3, "(2 + 1 + 2 + 1) × 3"),
        ("2w fl fl 2w", (2 + 1 + 2 + 1) * 36, "(2 + 1 + 2 + 1) × 2 × 3 × 3 × 2"),
    ],
    ids=["blue", "green", "letter before word", "flame", "word bonuses multiply"],
)
def test_bonuses(row, points, working):
    game = position(rack="DOMO", board=f"H I J K \n 8 {row}")
    play = placed(game, "8H domo")
    assert play.score == points
    assert VORTLUDO.working(game, play, play.words[0]) == working


def test_a_bonus_counts_for_both_words_through_it_and_only_in_its_turn():
    game = position(rack="NUK", other="A", board="H I J K L \n 8 D O M O 2w")
    assert score(game, "L8 nuk") == 4 * 2 + 7 * 2
    assert score(after(game, typed(game, "L8 nuk")), "L8 nuka") == 5


def test_a_blank_gains_nothing_on_a_letter_bonus_but_still_doubles_the_word():
    assert score(position(rack="?OMO", board="H \n 8 3l"), "8H domo") == 0 + 1 + 2 + 1
    assert score(position(rack="?OMO", board="H \n 8 2w"), "8H domo") == (0 + 1 + 2 + 1) * 2


def test_seven_tiles_add_40_after_the_bonuses():
    assert score(position(rack="ĈEVALOJ", board="H \n 8 2w"), "8H ĉevaloj") == (11 + 2) * 2 + 40


def test_a_seven_letter_word_of_fewer_new_tiles_adds_nothing():
    assert score(position(rack="ETOAAAA", board="H I J K \n 8 H U N D"), "8H hundeto") == 12 + 3


def test_the_last_three_tiles_of_a_rack_add_nothing():
    assert score(position(rack="DOM", pool=""), "8H dom") == 5


def test_a_refused_seven_tile_play_leaves_no_40_behind():
    game = position(rack="ALKKKKK")
    with pytest.raises(NotInDictionary):
        score(game, "8H alkkkkk")
    assert score(game, "8H al") == 2


def test_a_swap_draws_before_the_old_tiles_go_back():
    game = after(position(rack="ZZZZZZZ", pool="AAAAAAA"), Swap(0, tuple("ZZZZZZZ")))
    assert (game.racks[0], game.pool, game.to_move) == (tuple("AAAAAAA"), tuple("ZZZZZZZ"), 1)


@pytest.mark.parametrize(
    ("pool", "tiles", "refusal"),
    [(6, "D", PoolTooSmall), (7, "", NoTiles), (7, "Z", NotOnRack), (7, "DD", NotOnRack)],
)
def test_a_swap_needs_seven_in_the_pool_and_tiles_that_are_held(pool, tiles, refusal):
    with pytest.raises(refusal):
        decided(position(rack="DOM", pool="E" * pool), Swap(0, tuple(tiles)))


def test_a_pass_hands_the_turn_over_and_draws_nothing():
    events = decided(position(rack="DOM"), Pass(0))
    assert not any(isinstance(event, TilesDrawn) for event in events)
    assert (events[-1].seat, events[-1].turn) == (1, 2)


def test_three_passes_in_a_row_end_the_game_and_each_loses_their_rack():
    game = after(position(rack="DOM", other="ZA?"), Pass(0), Pass(1))
    assert game.status == "playing"
    ending = after(game, Pass(0)).ending
    assert (ending.reason, ending.adjustments, ending.scores) == ("passes", (-5, -6), (-5, -6))


def test_a_swap_or_a_play_breaks_the_row_of_passes():
    game = after(position(rack="DOMAAAA"), Pass(0), Pass(1))
    for move in (Swap(0, ("D",)), typed(game, "8H dom")):
        assert after(game, move, Pass(1), Pass(0)).status == "playing"


def test_after_a_swap_it_is_the_new_rack_that_is_subtracted():
    game = position(rack="Z", other="A", pool="DDDDDDD")
    assert after(game, Swap(0, ("Z",)), Pass(1), Pass(0), Pass(1)).ending.adjustments == (-2, -1)


def test_whoever_goes_out_gains_what_the_other_loses_and_nothing_more_can_be_played():
    game = position(rack="DOM", other="Z", pool="")
    ended = after(game, typed(game, "8H dom"))
    assert (ended.ending.adjustments, ended.scores) == ((5, -5), (10, -5))
    for command in (Pass(1), Surrender(1)):
        with pytest.raises(GameOver):
            decided(ended, command)


def test_going_out_is_no_promise_of_winning():
    game = replace(position(rack="DOM", other="Z", pool=""), scores=(0, 16))
    assert after(game, typed(game, "8H dom")).ending.winners == (1,)


def test_the_thousandth_turn_is_the_last():
    game = after(replace(position(rack="D", other="A"), turn=999), Swap(0, ("D",)))
    assert game.status == "playing"
    ending = after(game, Pass(1)).ending
    assert (ending.reason, ending.adjustments) == ("turns", (-1, -1))
