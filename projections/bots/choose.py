"""A bot's move, from its seat's view and nothing more."""

from typing import assert_never

from numpy.random import default_rng

from dictionaries.dictionary import Dictionary
from dictionaries.tiles import TileSet
from events.game import Tiles
from games.actions import MoveAction, PassAction, PlaceAction, SwapAction, TypedTile
from games.search.crossword import CrosswordPlays
from games.search.plays import find_plays
from games.search.position import Plays
from games.search.triangles import TrianglePlays
from projections.bots.casual import casual_play
from projections.bots.crossword_plan import plan_crossword
from projections.bots.knowledge import Knowledge
from projections.bots.levels import LEVELS
from projections.bots.manners import last_resort
from projections.bots.triangle_plan import plan_triangles
from projections.view import View


def choose(view: View, tiles: TileSet, dictionary: Dictionary, level: int, seed: int) -> MoveAction:
    """The same arguments always give the same move. The view must be that of the seat to move."""
    known = Knowledge.of(view, tiles, dictionary)
    chance = default_rng([abs(seed), view.turn])
    plays = find_plays(known.position, dictionary.words)
    if not LEVELS[level].plans:
        return _action(known, plays, casual_play(known, plays, LEVELS[level], chance))
    match plays:
        case CrosswordPlays():
            return _action(known, plays, plan_crossword(known, plays, chance))
        case TrianglePlays():
            return _action(known, plays, plan_triangles(known, plays, chance))
        case _:
            assert_never(plays)


def _action(known: Knowledge, plays: Plays, choice: int | Tiles | None) -> MoveAction:
    turn = known.view.turn
    match choice:
        case int():
            typed = (TypedTile(tile.square, tile.letter, tile.blank) for tile in plays.tiles(choice))
            return PlaceAction(turn=turn, tiles=tuple(typed))
        case tuple():
            return SwapAction(turn, choice)
        case None if known.position.rules.profile.swap_minimum is None:
            # The rules demand a tile, even if every place for it is one that the bot would shun.
            return _action(
                known, plays, last_resort(plays, plays.scores(known.view.bonuses), known.dictionary)
            )
        case None:
            return SwapAction(turn, known.position.rack) if known.may_swap else PassAction(turn)
        case _:
            assert_never(choice)
