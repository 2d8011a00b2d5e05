"""Finds the words that a crossword play forms, and scores them."""

from collections.abc import Mapping, Sequence

from dictionaries.tiles import TileKind
from events.game import Bonus, Bonuses, LaidTile, ScoredWord, Square
from games.grid import Line
from games.state import Laid

LETTER_FACTORS: Mapping[Bonus, int] = {"letter2": 2, "letter3": 3}
WORD_FACTORS: Mapping[Bonus, int] = {"word2": 2, "word3": 3, "flame": 3}


def score_words(
    tiles: Sequence[LaidTile],
    board: Laid,
    lines: tuple[Line, Line],
    covered: Bonuses,
    kinds: Mapping[str, TileKind],
) -> tuple[ScoredWord, ...]:
    """The word along the play, then each that crosses it. The board already has the new tiles on it."""
    across, down = lines
    in_a_row = tiles[0].square[1:] == tiles[-1].square[1:]
    along, crossing = (across, down) if in_a_row else (down, across)
    words = []
    for line, through in ((along, tiles[:1]), (crossing, tiles)):
        for tile in through:
            if line.touches(tile.square, board):
                words.append(_score(line, line.run_through(tile.square, board), board, covered, kinds))
    return tuple(words)


def _score(
    line: Line, run: Sequence[Square], board: Laid, covered: Bonuses, kinds: Mapping[str, TileKind]
) -> ScoredWord:
    word, points, factor = "", 0, 1
    for square in run:
        tile = board[square]
        word += tile.letter
        value = _value(tile, kinds)
        if bonus := covered.get(square):
            value *= LETTER_FACTORS.get(bonus, 1)
            factor *= WORD_FACTORS.get(bonus, 1)
        points += value
    return ScoredWord(word, run[0], line.direction, points * factor)


def show_sum(run: Sequence[Square], board: Laid, covered: Bonuses, kinds: Mapping[str, TileKind]) -> str:
    """A word's score as a sum, such as `(2×3 + 1 + 2 + 1) × 2`."""
    terms, factors = [], []
    for square in run:
        bonus = covered.get(square)
        times = f"×{LETTER_FACTORS[bonus]}" if bonus and bonus in LETTER_FACTORS else ""
        terms.append(f"{_value(board[square], kinds)}{times}")
        if bonus and bonus in WORD_FACTORS:
            factors.append(str(WORD_FACTORS[bonus]))
    letters = " + ".join(terms)
    return " × ".join([f"({letters})", *factors]) if factors else letters


def _value(tile: LaidTile, kinds: Mapping[str, TileKind]) -> int:
    return 0 if tile.blank else kinds[tile.letter].value
