"""The two planted cheats. Each is otherwise a bot of its level."""

from msgspec.structs import replace
from numpy.random import default_rng

from benchmarks.strength import Player, honest
from dictionaries.dictionary import Dictionary
from games.actions import MoveAction, PlaceAction, TypedTile
from games.search.plays import find_plays
from games.search.position import Position
from games.state import Game
from projections.bots.manners import best_first
from projections.view import View

_COIN = 1  # keeps the coin apart from the bot's own chance, which has the same seed and turn


def helped(seen: View, game: Game, dictionary: Dictionary, level: int, seed: int) -> MoveAction:
    """On the toss of a coin, it takes the play that scores most by the bonuses in view."""
    assert game.to_move is not None
    if default_rng([seed, game.turn, _COIN]).random() < 0.5:
        plays = find_plays(Position.of(game, game.to_move), dictionary.words)
        for play in best_first(plays, plays.scores(game.visible), dictionary):
            typed = (TypedTile(tile.square, tile.letter, tile.blank) for tile in plays.tiles(play))
            return PlaceAction(turn=game.turn, tiles=tuple(typed))
    return honest(seen, game, dictionary, level, seed)


def peeking(seen: View, game: Game, dictionary: Dictionary, level: int, seed: int) -> MoveAction:
    """It sees every bonus, and aims for its level's usual share of the best score."""
    return honest(replace(seen, bonuses=game.layout), game, dictionary, level, seed)


CHEATS: dict[str, Player] = {"helped": helped, "peeking": peeking}
