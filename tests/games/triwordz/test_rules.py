"""The rules of Triwordz, in the order of its original description."""

from collections import Counter

import pytest
from msgspec.structs import replace

from dictionaries.tiles import TileKind
from events.game import TilesDrawn, TilesReturned, TurnStarted
from events.instant import HOUR, later
from games.commands import CallTime, Pass, Place, Surrender, Swap
from games.refusals import AlreadyOut, MustPlace, NotOnRack, OutOfRange, SquareTaken, UnsuitableDictionary
from games.triwordz.rules import TRIWORDZ, OneTileOnly, WrongFacing
from tests.support.positions import NOW, after, decided, laying, position, started


def triangles(row="", *, rack=("O-either", "N-either"), other=("X-either", "Z-either"), pool=None, **terms):
    """`row` is row 1 from A1, which points up; a dot is an empty triangle."""
    board = f"{' '.join('ABCDEFGHIJKLMNOPQR'[: len(row)])}\n1 {' '.join(row)}" if row else ""
    pool = ("S-either",) * 4 if pool is None else pool
    return position("triwordz", rack=rack, other=other, pool=pool, board=board, **terms)


def lay(game, **tile):
    return decided(game, Place(game.to_move, laying(**tile)))[0]


def holding(letter):
    return [kind.id for kind in started("triwordz").terms.tiles if kind.letter == letter]


def test_the_board_has_90_triangles_each_way():
    faces = TRIWORDZ.profile.board.faces
    assert Counter(faces.values()) == {"up": 90, "down": 90}
    assert [faces[square] for square in ("A1", "B1", "A2", "R10")] == ["up", "down", "down", "up"]


@pytest.mark.parametrize("seats", [2, 3, 8])
def test_two_to_eight_players_each_get_two_of_the_88_tiles(seats):
    game = started("triwordz", seats=seats)
    assert [len(rack) for rack in game.racks] == [2] * seats
    assert len(game.pool) == 88 - 2 * seats


@pytest.mark.parametrize("seats", [1, 9])
def test_other_numbers_cannot_play(seats):
    with pytest.raises(OutOfRange):
        started("triwordz", seats=seats)


def test_the_letters_are_random():
    assert len({started("triwordz", seed=seed).racks for seed in range(20)}) == 20


@pytest.mark.parametrize("square", ["A1", "R1", "J5", "R10"])
def test_a_tile_goes_anywhere_first_or_later(square):
    assert lay(triangles(), **{square: "O"}).used == ("O-either",)
    assert lay(triangles("....T"), **{square: "O"}).used == ("O-either",)


def test_after_each_turn_the_player_draws_and_the_next_seat_moves():
    game = triangles(seats=3)
    movers = []
    for square in ("A1", "A2", "A3"):
        letter = game.kinds[game.racks[game.to_move][0]].letter
        game = after(game, Place(game.to_move, laying(**{square: letter})))
        movers.append(game.to_move)
    assert movers == [1, 2, 0]
    assert [len(rack) for rack in game.racks] == [2, 2, 2]


def test_play_goes_on_until_every_tile_is_laid_skipping_empty_racks_and_the_highest_score_wins():
    game = replace(triangles("T", pool=()), racks=(("O-either", "N-either"), ()), scores=(0, 8))
    game = after(game, Place(0, laying(B1="O")))
    assert (game.status, game.to_move) == ("playing", 0)
    ending = after(game, Place(0, laying(C1="N"))).ending
    assert (ending.reason, ending.scores, ending.winners) == ("out", (9, 8), (0,))


def test_a_turn_is_exactly_one_tile():
    with pytest.raises(OneTileOnly):
        lay(triangles(), A1="O", B1="N")
    for command in (Pass(0), Swap(0, ("O-either",))):
        with pytest.raises(MustPlace):
            decided(triangles(), command)


def test_words_go_across_only():
    assert lay(triangles("T"), A2="O").score == 0


@pytest.mark.parametrize("word", ["multi", "ing", "london", "me", "us", "it", "etc", "nato", "xray"])
def test_affixes_names_pronouns_abbreviations_acronyms_and_hyphenated_words_score_nothing(word):
    row, last = word[:-1].upper(), word[-1].upper()
    game = triangles(row, rack=holding(last))
    assert lay(game, **{f"{'ABCDEF'[len(row)]}1": last}).score == 0


def test_a_tile_needs_an_empty_triangle_that_faces_its_way():
    game = triangles("..T", rack=("E-up", "A-down"))
    assert lay(game, A1="E").used == ("E-up",)
    with pytest.raises(WrongFacing, match="B1 points down"):
        lay(game, B1="E")
    with pytest.raises(SquareTaken):
        lay(game, C1="E")
    for tile in ("T", "e"):
        with pytest.raises(NotOnRack):
            lay(game, A1=tile)


def test_the_triangle_picks_between_two_tiles_of_one_letter():
    game = triangles(rack=("E-up", "E-down"))
    assert after(game, Place(0, laying(B1="E"))).racks[0][0] == "E-up"


def test_exactly_h_i_n_o_s_x_and_z_go_either_way():
    assert {kind.letter for kind in started("triwordz").terms.tiles if kind.faces == "either"} == set(
        "HINOSXZ"
    )


def test_a_gap_breaks_a_word():
    assert lay(triangles("T"), C1="O").score == 0


def test_the_whole_run_must_be_a_word():
    assert lay(triangles("XT"), C1="O").score == 0
    assert lay(triangles("T.X"), B1="O").score == 0


@pytest.mark.parametrize(
    ("row", "tile", "words", "points"),
    [
        ("T", {"B1": "O"}, ["TO"], 2),
        ("TO", {"C1": "N"}, ["TON", "TO", "ON"], 7),
        ("TON", {"D1": "E"}, ["TONE", "TON", "ONE", "TO", "ON"], 14),
        ("T.NE", {"B1": "O"}, ["TONE", "TON", "ONE", "TO", "ON"], 14),
        ("ONIO", {"E1": "N"}, ["ONION", "ION", "ON", "ON"], 12),
    ],
)
def test_a_word_and_every_word_inside_it_score_a_point_a_letter(row, tile, words, points):
    play = lay(triangles(row, rack=holding(*tile.values())), **tile)
    assert ([word.word for word in play.words], play.score) == (words, points)


def test_a_tile_that_makes_no_word_is_laid_for_nothing():
    game = after(triangles("Q"), Place(0, laying(B1="N")))
    assert (game.scores, game.board["B1"].letter, game.to_move) == ((0, 0), "N", 1)


def test_a_leavers_tiles_go_back_and_the_short_draw_from_the_next_seat_on():
    racks = (("O-either",), ("X-either", "Z-either"), (), ("N-either",))
    game = replace(triangles(seats=4, pool=()), racks=racks)
    _, returned, drawn = decided(game, Surrender(1))
    assert (type(returned), returned.seat, returned.count) == (TilesReturned, 1, 2)
    assert (type(drawn), drawn.seat, drawn.count) == (TilesDrawn, 2, 2)


def test_leaving_out_of_turn_does_not_restart_the_movers_clock():
    game = triangles(seats=3)
    left = after(game, Surrender(2), now=later(NOW, HOUR))
    assert (left.to_move, left.turn, left.deadline) == (0, game.turn, game.deadline)
    with pytest.raises(AlreadyOut):
        decided(left, Surrender(2))


def test_a_timeout_hands_the_turn_on_with_a_full_clock():
    events = decided(triangles(seats=3), CallTime(), later(NOW, 50 * HOUR))
    assert events[-1] == TurnStarted(2, 1, later(NOW, 98 * HOUR))


def test_leavers_rank_last_and_the_earlier_lower_whatever_their_scores():
    game = replace(triangles(seats=3), scores=(5, 90, 0))
    ending = after(game, Surrender(1), Surrender(0)).ending
    assert (ending.reason, ending.ranks, ending.winners) == ("surrender", (2, 3, 1), (2,))


@pytest.mark.parametrize(
    "terms",
    [
        {"dictionary": "en"},
        {"tiles": (TileKind("A-up", "A", 1, 50, "up"), TileKind("O-either", "O", 1, 41, "either"))},
    ],
    ids=["no facings", "more than fit"],
)
def test_tiles_that_could_leave_a_player_stuck_are_refused(terms):
    with pytest.raises(UnsuitableDictionary):
        started("triwordz", **terms)
