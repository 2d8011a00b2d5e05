from events.game import LaidTile
from games.grid import Board
from service.terminal.squares import draw_squares, squares_key
from service.terminal.triangles import LARGE, SMALL, draw_triangles

FACES = {"A1": "up", "B1": "down", "C1": "up", "A2": "down", "B2": "up", "C2": "down"}
TRIANGLES = Board(3, 2, "triangles", faces=FACES)


def laid(**letters):
    return {square: LaidTile(square, sign.upper(), sign.islower()) for square, sign in letters.items()}


def plain(lines):
    return [line.plain.rstrip() for line in lines]


def test_squares_show_tiles_blanks_bonuses_stars_and_colours_without_colour():
    board = Board(4, 2, "squares", stars=("A2", "B2"), colours={"C2": "blue", "D2": "green"})
    tiles, bonuses = laid(A1="Ĉ", B1="u", C1="N"), {"A1": "word2", "D1": "flame", "B2": "letter3"}
    assert plain(draw_squares(board, tiles, bonuses, {"C1"})) == [
        "    A  B  C  D",
        " 1  Ĉ  u [N] 3f",
        " 2  * *3l .  :",
    ]
    assert squares_key(board, tiles, bonuses)[:2] == ["3l letter ×3", "3f flame (word ×3)"]


def test_each_letter_stands_in_a_triangle_that_points_its_way():
    assert plain(draw_triangles(TRIANGLES, laid(A1="T", B1="O", C2="N"), {"C2"}, LARGE)) == [
        r"      A  B  C",
        r"      +-----+",
        r" 1   / \ O / \ ".rstrip(),
        r"    / T \ /   \ ".rstrip(),
        r"   +-----+-----+",
        r" 2  \   / \[N]/",
        r"     \ /   \ /",
        r"      +-----+",
    ]


def test_small_triangles_keep_their_sides_and_letters():
    assert plain(draw_triangles(TRIANGLES, laid(A1="T", B1="O", C2="N"), {"C2"}, SMALL)) == [
        r"    A B C",
        r"     ____",
        r" 1  /\O /\ ".rstrip(),
        r"   /T_\/__\ ".rstrip(),
        r" 2 \  /\N*/",
        r"    \/__\/",
    ]


def test_wide_letters_keep_the_columns():
    tiles = laid(A1="字", B1="字")
    for drawn, empty in (
        (draw_triangles(TRIANGLES, tiles, (), LARGE), draw_triangles(TRIANGLES, {}, (), LARGE)),
        (draw_squares(TRIANGLES, tiles, {}, ()), draw_squares(TRIANGLES, {}, {}, ())),
    ):
        assert [line.cell_len for line in drawn] == [line.cell_len for line in empty]
