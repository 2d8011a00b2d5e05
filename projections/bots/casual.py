"""The play of a bot that thinks only of this turn, and may hold back."""

from numpy.random import Generator

from games.search.position import Plays
from projections.bots.knowledge import Knowledge
from projections.bots.levels import Level
from projections.bots.manners import best_first

_LAST_RESORT = 1e9


def casual_play(known: Knowledge, plays: Plays, level: Level, chance: Generator) -> int | None:
    """Of the plays that its level allows, the nearest to its aim."""
    scores, lengths = plays.scores(known.view.bonuses), plays.lengths()
    merits = -abs(scores - level.aim * scores.max(initial=0)) - chance.random(len(plays))
    merits[lengths == 0] -= _LAST_RESORT
    if level.longest:
        merits -= 2 * _LAST_RESORT * (lengths - level.longest).clip(0)
    for play in best_first(plays, merits, known.dictionary):
        if not level.common_only or all(map(known.dictionary.is_common, plays.words(play))):
            return play
    return None
