"""Asks bots for moves and for whole games, with no server."""

from benchmarks.strength import bot_game
from dictionaries.shipped import shipped
from games.rulesets import RULESETS
from projections.bots.choose import choose
from projections.view import view


def usual(name):
    return shipped(RULESETS[name].profile.dictionary)


def choice(game, dictionary, level, seed=0):
    return choose(view(game, "g", "", {}, game.to_move), game.terms.tiles, dictionary, level, seed)


def laid(action):
    return " ".join(f"{tile.square}={tile.letter}" for tile in action.tiles)


def played_out(*terms):
    decisions = list(bot_game(*terms))
    return decisions[-1][0], [event for _, events in decisions for event in events]
