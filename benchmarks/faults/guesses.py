"""Makes up moves cheaply. Some are against the rules, and so must leave no trace in the log."""

from itertools import islice, permutations
from random import Random

from dictionaries.shipped import shipped
from dictionaries.tiles import BLANK
from events.game import Direction
from games.actions import Action, PassAction, PlaceAction, SwapAction, TypedTile
from games.rulesets import ruleset
from projections.view import View

DIRECTIONS: tuple[Direction, ...] = ("across", "down")


def guess(view: View, rack: list[str], chance: Random) -> Action:
    rules = ruleset(view.ruleset)
    letters = [letter for letter in rack if letter != BLANK] or ["A"]
    if rules.profile.swap_minimum is None:
        taken = {tile.square for tile in view.board}
        square = chance.choice([square for square in rules.grid.squares if square not in taken])
        return PlaceAction(turn=view.turn, tiles=(TypedTile(square, chance.choice(letters)),))
    if chance.random() < 0.7 and (tiles := _short_word(view, letters, chance)):
        return PlaceAction(turn=view.turn, tiles=tiles)
    if chance.random() < 0.6:
        return SwapAction(view.turn, tuple(chance.sample(rack, chance.randint(1, len(rack)))))
    return PassAction(view.turn)


def _short_word(view: View, letters: list[str], chance: Random) -> tuple[TypedTile, ...] | None:
    """Two tiles from the star, or after a tile on the board, with no thought for their neighbours."""
    rules, words = ruleset(view.ruleset), shipped(view.dictionary.name).words
    board = {tile.square: tile.letter for tile in view.board}
    starts = list(board or rules.profile.board.stars)
    for start in chance.sample(starts, min(len(starts), 8)):
        stem = board.get(start, "")
        line = rules.line(view.options, chance.choice(DIRECTIONS)).walk(start)
        squares = list(islice(line, len(stem), len(stem) + 2))
        if len(squares) == 2 and board.keys().isdisjoint(squares):
            for pair in permutations(letters, 2):
                if (stem + "".join(pair)).lower() in words:
                    return tuple(map(TypedTile, squares, pair))
    return None
