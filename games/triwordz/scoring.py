"""Scores a run of triangles: the whole run must be a word, and then each word inside it counts too."""

from events.game import ScoredWord, Square
from games.ruleset import Words
from games.state import Laid
from games.triwordz.board import GRID


def score_run(square: Square, board: Laid, words: Words) -> tuple[ScoredWord, ...]:
    """The scoring words of the run through a square, longest first, then from left to right."""
    run = GRID.across.run_through(square, board)
    letters = "".join([board[triangle].letter for triangle in run])
    if letters.lower() not in words:
        return ()
    return tuple(
        ScoredWord(word, run[start], "across", length)
        for length in range(len(run), 1, -1)
        for start in range(len(run) - length + 1)
        if (word := letters[start : start + length]).lower() in words
    )
