"""Vortludo: a 16×16 board of blue and green clusters, each hiding a bonus, and two flames."""

from typing import Literal

from events.game import Bonus, Bonuses, Square
from games.crossword.rules import Crossword
from games.deal import Dice
from games.grid import Board, Grid, square_at
from games.ruleset import Options, Profile

SIZE = 16
FLAMES = 2
GRID = Grid(SIZE, SIZE)
STARS = (Square("H8"), Square("I8"), Square("H9"), Square("I9"))
CLUSTERS = tuple(
    tuple(square_at(column + right, row + below) for below in (0, 1) for right in (0, 1))
    for row in range(0, SIZE, 2)
    for column in range(0, SIZE, 2)
)
CLUSTER_BONUS: dict[str, Bonus] = {"blue": "letter3", "green": "word2"}


def _colour(square: Square) -> Literal["blue", "green"]:
    column, row = GRID.column_and_row(square)
    return "green" if (column // 2 + row // 2) % 2 else "blue"


COLOURS = {square: _colour(square) for square in GRID.squares}


def _lay_out(dice: Dice) -> Bonuses:
    layout = {cluster[dice.below(4)]: CLUSTER_BONUS[COLOURS[cluster[0]]] for cluster in CLUSTERS}
    plain = [square for square in GRID.squares if square not in layout and square not in STARS]
    for _ in range(FLAMES):
        layout[plain.pop(dice.below(len(plain)))] = "flame"
    return layout


def _shown(options: Options, layout: Bonuses) -> Bonuses:
    if options["bonuses"] == "hidden":
        return {}
    return {square: bonus for square, bonus in layout.items() if bonus != "flame"}


VORTLUDO = Crossword(
    profile=Profile(
        name="vortludo",
        version=1,
        title="Vortludo",
        dictionary="eo",
        most_seats=2,
        rack=7,
        swap_minimum=7,
        board=Board(SIZE, SIZE, "squares", STARS, COLOURS),
        options={"bonuses": ("hidden", "shown"), "across": ("left-to-right", "right-to-left")},
    ),
    grid=GRID,
    full_rack_points=40,
    lay_out=_lay_out,
    shown=_shown,
    is_stalled=lambda game: game.passes >= 3,
)
