"""A bot's move, from its seat's view and nothing more."""

from numpy.random import default_rng

from dictionaries.dictionary import Dictionary
from dictionaries.tiles import TileSet
from games.actions import MoveAction, PassAction, PlaceAction, SwapAction, TypedTile
from games.search.plays import find_plays
from projections.bots.casual import casual_play
from projections.bots.knowledge import Knowledge
from projections.bots.levels import LEVELS
from projections.view import View


def choose(view: View, tiles: TileSet, dictionary: Dictionary, level: int, seed: int) -> MoveAction:
    """The same arguments always give the same move. The view must be that of the seat to move."""
    known = Knowledge.of(view, tiles, dictionary)
    chance = default_rng([abs(seed), view.turn])
    plays = find_plays(known.position, dictionary.words)
    play = casual_play(known, plays, LEVELS[level], chance)
    if play is None and known.position.rules.profile.swap_minimum is None:
        play = 0
    if play is not None:
        typed = tuple(TypedTile(tile.square, tile.letter, tile.blank) for tile in plays.tiles(play))
        return PlaceAction(turn=view.turn, tiles=typed)
    return SwapAction(view.turn, known.position.rack) if known.may_swap else PassAction(view.turn)
