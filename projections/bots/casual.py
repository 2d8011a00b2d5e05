"""The play of a bot that thinks only of this turn, and may hold back."""

from numpy.random import Generator

from games.search.position import Plays
from games.search.triangles import TrianglePlays
from projections.bots.knowledge import Knowledge
from projections.bots.levels import Level
from projections.bots.manners import fit_first
from projections.bots.tidiness import Mess, messes

_RANK = 1e9  # more than any score


def casual_play(known: Knowledge, plays: Plays, level: Level, chance: Generator) -> int | None:
    """The play nearest to its aim. One that it would overlook, or that is too long, is a last resort."""
    scores, lengths = plays.scores(known.view.bonuses), plays.lengths()
    noticed = chance.random(len(plays)) < level.notices
    aim = level.aim * scores[noticed].max(initial=0)
    excess = (lengths - level.longest).clip(0) if level.longest else 0
    wordless = messes(known, plays) / Mess.SPOILS_A_WORD if isinstance(plays, TrianglePlays) else 0
    reluctance = wordless + 2 * (~noticed & (lengths > 0)) + 4 * excess
    merits = -_RANK * reluctance - abs(scores - aim) - chance.random(len(plays))
    for play in fit_first(plays, merits, known.dictionary):
        if not level.common_only or all(map(known.dictionary.is_common, plays.words(play))):
            return play
    return None
