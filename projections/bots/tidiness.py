"""Where a tile that makes no word does the least harm to a board of triangles."""

from enum import IntEnum

import numpy as np

from dictionaries.tiles import TileKind
from events.game import Square
from games.search.kernel import Integers
from games.search.triangles import TrianglePlays, gaps_beside, words_in
from projections.bots.knowledge import Knowledge
from projections.bots.manners import are_fit


class Mess(IntEnum):
    """What a play leaves on the board, from the best to the worst."""

    WORD = 0
    START = 1  # a letter on its own, or a run that the bot's other tile would make a word
    CROWDS_A_WORD = 2  # a start that is one triangle from a word, which then can hardly grow that way
    JUMBLE = 3
    SPOILS_A_WORD = 4
    SPELLS_A_SLUR = 1000  # inside a run that scores nothing; far worse than any other fault of a play


def messes(known: Knowledge, plays: TrianglePlays) -> Integers:
    return np.array([_mess(known, plays, *placing) for placing in plays.placings], np.int64)


def _mess(known: Knowledge, plays: TrianglePlays, square: Square, kind: TileKind) -> Mess:
    gap, letter, dictionary = plays.gaps[square], kind.letter.lower(), known.dictionary
    words, touches = dictionary.words, gap.before or gap.after
    if touches:
        if gap.words(kind, words):
            return Mess.WORD
        if any(map(dictionary.is_offensive, _parts_through(gap.before, letter, gap.after))):
            return Mess.SPELLS_A_SLUR
        if words_in(gap.before, words) or words_in(gap.after, words):
            return Mess.SPOILS_A_WORD
    ends = gaps_beside(plays.gaps, plays.row, square, letter).values()
    if touches:
        next_words = (end.words(kept, words) for end in ends for kept in known.kept_after(kind))
        if not any(found and are_fit(found, dictionary) for found in next_words):
            return Mess.JUMBLE
    crowds = any(words_in(end.before, words) or words_in(end.after, words) for end in ends)
    return Mess.CROWDS_A_WORD if crowds else Mess.START


def _parts_through(before: str, letter: str, after: str) -> list[str]:
    starts, ends = range(len(before) + 1), range(len(after) + 1)
    return [before[start:] + letter + after[:end] for start in starts for end in ends]
