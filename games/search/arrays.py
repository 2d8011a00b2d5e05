"""Turns a word graph and a position into the arrays that the kernel reads."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from dictionaries.alphabet import Alphabet
from dictionaries.graph import CHILD_SHIFT, LAST, LETTER_MASK, WordGraph
from dictionaries.tiles import BLANK
from events.game import Bonus, Bonuses, Square
from games.search.kernel import IS_BLANK, UNUSED_LETTER, Cells, Graph, Integers, Rack, Reals
from games.search.position import Position
from games.search.strip import strip_of

# What a bonus multiplies by: the tile on it, and each word through it.
FACTORS: dict[Bonus, tuple[int, int]] = {
    "letter2": (2, 1),
    "letter3": (3, 1),
    "word2": (1, 2),
    "word3": (1, 3),
    "flame": (1, 3),
}


@lru_cache(maxsize=8)
def graph_arrays(words: WordGraph) -> Graph:
    edges = np.array(words.edges, np.uint32)
    nodes = np.flatnonzero(edges[:-1] & LAST) + 1
    letters = np.zeros(len(edges), np.int64)
    letters[nodes] = np.bitwise_or.reduceat(np.int64(1) << (edges & LETTER_MASK), nodes)
    return Graph(edges, letters[edges >> CHILD_SHIFT])


@lru_cache(maxsize=8)
def letter_codes(alphabet: Alphabet, in_words: str) -> dict[str, int]:
    """The graph's code for each letter of the alphabet that some word has."""
    return {letter: in_words.index(letter.lower()) for letter in alphabet if letter.lower() in in_words}


def lay_board(position: Position, words: WordGraph) -> Cells:
    strip, codes = strip_of(position), letter_codes(position.alphabet, words.letters)
    letters = strip.empty.copy()
    values, stars = np.zeros((2, len(letters)), np.int64)
    for square, tile in position.board.items():
        across, down = strip.cells[square]
        letters[across] = letters[down] = codes.get(tile.letter, UNUSED_LETTER)
        values[across] = values[down] = 0 if tile.blank else position.kinds[tile.letter].value
    for star in () if position.board else position.rules.profile.board.stars:
        stars[strip.cells[star]] = 1
    return Cells(letters, values, strip.twins, stars, strip.first_down)


def fill_rack(position: Position, words: WordGraph) -> Rack:
    codes = letter_codes(position.alphabet, words.letters)
    letters, slots, blanks = np.zeros(len(position.rack), np.int64), np.zeros(IS_BLANK, np.int64), 0
    for slot, tile in enumerate(position.rack):
        if tile == BLANK:
            letters[slot] = sum(1 << code for code in codes.values())
            blanks |= 1 << slot
        elif tile in codes:
            letters[slot] = 1 << codes[tile]
            slots[codes[tile]] |= 1 << slot
    return Rack(letters, slots, blanks)


def tile_values(position: Position, words: WordGraph) -> Integers:
    """By the kernel's number for a tile, and right for those on the rack."""
    codes = letter_codes(position.alphabet, words.letters)
    values = np.zeros(2 * IS_BLANK, np.int64)
    for tile in position.rack:
        if tile in codes:
            values[codes[tile]] = position.kinds[tile].value
    return values


def spread(position: Position, bonuses: Bonuses) -> tuple[Reals, Reals]:
    """The letter factor and the word factor of every cell."""
    return spread_factors(position, {square: FACTORS[bonus] for square, bonus in bonuses.items()})


def spread_factors(position: Position, factors: Mapping[Square, tuple[float, float]]) -> tuple[Reals, Reals]:
    strip = strip_of(position)
    letter, word = np.ones((2, len(strip.empty)))
    for square, (on_letter, on_word) in factors.items():
        across, down = strip.cells[square]
        letter[across] = letter[down] = on_letter
        word[across] = word[down] = on_word
    return letter, word
