"""Where the tiles of a crossword play may go."""

from collections.abc import Collection, Sequence

from events.game import LaidTile, Square
from games.grid import Line
from games.refusals import AgainstRules
from games.state import Laid


class NotInLine(AgainstRules):
    message = "The tiles must go in one row or one column."


class Gap(AgainstRules):
    message = "The tiles must leave no gap between them."


class MissesStar(AgainstRules):
    message = "The first word must cover a star."


class NotConnected(AgainstRules):
    message = "At least one tile must touch a tile on the board."


class NoWord(AgainstRules):
    message = "A word has at least two letters."


def require_one_run(tiles: Sequence[LaidTile], board: Laid, across: Line, down: Line) -> None:
    """The board already has the new tiles on it."""
    squares = {tile.square for tile in tiles}
    in_a_row = len({square[1:] for square in squares}) == 1
    if not in_a_row and len({square[0] for square in squares}) > 1:
        raise NotInLine
    line = across if in_a_row else down
    if not squares.issubset(line.run_through(tiles[0].square, board)):
        raise Gap


def require_anchored(
    tiles: Sequence[LaidTile], before: Laid, lines: Sequence[Line], stars: Collection[Square]
) -> None:
    if not before:
        if not any(tile.square in stars for tile in tiles):
            raise MissesStar
        if len(tiles) < 2:
            raise NoWord
    elif not any(line.touches(tile.square, before) for line in lines for tile in tiles):
        raise NotConnected
