"""The classic 15×15 crossword game, against whose real records the engine can be checked."""

from events.game import Bonus, Bonuses, Square
from games.crossword.rules import Crossword
from games.grid import Board, Grid
from games.ruleset import Profile

SIZE = 15
GRID = Grid(SIZE, SIZE)

# The top left quarter, middle row and column included. The rest mirrors it.
_QUARTER = """
    3w .  .  2l .  .  .  3w
    .  2w .  .  .  3l .  .
    .  .  2w .  .  .  2l .
    2l .  .  2w .  .  .  2l
    .  .  .  .  2w .  .  .
    .  3l .  .  .  3l .  .
    .  .  2l .  .  .  2l .
    3w .  .  2l .  .  .  2w
"""
_MARKS: dict[str, Bonus] = {"2l": "letter2", "3l": "letter3", "2w": "word2", "3w": "word3"}


def _mark(square: Square) -> str:
    column, row = (min(index, SIZE - 1 - index) for index in GRID.column_and_row(square))
    return _QUARTER.strip().splitlines()[row].split()[column]


LAYOUT: Bonuses = {square: _MARKS[mark] for square in GRID.squares if (mark := _mark(square)) in _MARKS}

CLASSIC = Crossword(
    profile=Profile(
        name="classic",
        version=1,
        title="Classic",
        dictionary="en",
        most_seats=2,
        rack=7,
        swap_minimum=7,
        board=Board(SIZE, SIZE, "squares", (Square("H8"),)),
    ),
    grid=GRID,
    full_rack_points=50,
    lay_out=lambda dice: LAYOUT,
    shown=lambda options, layout: layout,
    is_stalled=lambda game: game.turns_without_placing >= 6,
)
