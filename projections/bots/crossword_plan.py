"""The strongest bot's move in a crossword game: the expected score, plus the worth of what it keeps."""

from numpy.random import Generator

from events.game import Tiles
from games.search.arrays import spread_factors
from games.search.crossword import CrosswordPlays
from projections.bots.endgame import Endgame
from projections.bots.knowledge import Knowledge
from projections.bots.leaves import leave_worths
from projections.bots.manners import fit_first
from projections.bots.odds import expected_factors

LEAVE_WEIGHT = 1.2  # Above 1, since a kept tile may stay for more than one turn.
MOST_IDLE_TURNS_BY_CHOICE = 3


def plan_crossword(known: Knowledge, plays: CrosswordPlays, chance: Generator) -> int | Tiles | None:
    """A play, tiles to swap, or None to pass."""
    position = known.position
    factors = spread_factors(position, expected_factors(position, known.view.bonuses))
    if not known.view.pool:
        return Endgame(plays.rules, known.dictionary, factors).best(position, plays, known.unseen)[1]
    worths = LEAVE_WEIGHT * leave_worths(known, chance)
    merits = plays.scores_by(*factors) + worths[plays.used()]
    play = next(fit_first(plays, merits, known.dictionary), None)
    swapped = 1 + int(worths[1:].argmax())
    has_time = known.view.turns_without_placing < MOST_IDLE_TURNS_BY_CHOICE
    if known.may_swap and (play is None or (has_time and worths[swapped] > merits[play])):
        return tuple(tile for slot, tile in enumerate(position.rack) if swapped >> slot & 1)
    return play
