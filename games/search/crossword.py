"""Every play of a crossword position: runs the kernel, and reads its answer back as tiles and words."""

import numpy as np

from dictionaries.graph import LETTER_MASK, WordGraph
from events.game import Bonuses, Direction, LaidTile, Square
from games.crossword.rules import Crossword
from games.search import kernel
from games.search.arrays import fill_rack, graph_arrays, lay_board, letter_codes, spread, tile_values
from games.search.kernel import IS_BLANK, LENGTH, LENGTH_SHIFT, PLACE, TILE_BITS, USED_SHIFT, Integers, Reals
from games.search.position import Position
from games.search.strip import strip_of


class CrosswordPlays:
    def __init__(self, rules: Crossword, position: Position, words: WordGraph) -> None:
        self.rules = rules
        self._position = position
        self._strip = strip_of(position)
        self._letters = {code: sign for sign, code in letter_codes(position.alphabet, words.letters).items()}
        self._values = tile_values(position, words)
        self._cells = lay_board(position, words)
        self._found = kernel.find(graph_arrays(words), self._cells, fill_rack(position, words))

    def __len__(self) -> int:
        return len(self._found) // 2

    def lengths(self) -> Integers:
        return self._found[1::2] >> LENGTH_SHIFT & LENGTH

    def used(self) -> Integers:
        """For each play, a bit for each slot of the rack that it empties."""
        return self._found[1::2] >> USED_SHIFT

    def scores(self, bonuses: Bonuses) -> Integers:
        return self.scores_by(*spread(self._position, bonuses)).astype(np.int64)

    def scores_by(self, letter_factors: Reals, word_factors: Reals) -> Reals:
        """The factors are by cell, and need not be whole: a bot's are what it expects."""
        scores = kernel.score(self._found, self._cells, self._values, letter_factors, word_factors)
        scores[self.used() == (1 << self.rules.profile.rack) - 1] += self.rules.full_rack_points
        return scores

    def start(self, play: int) -> tuple[Square, Direction]:
        """Where the main word begins, and the way it runs."""
        first = int(self._found[2 * play + 1]) & PLACE
        return self._strip.squares[first], "across" if first < self._strip.first_down else "down"

    def tiles(self, play: int) -> tuple[LaidTile, ...]:
        order = self.rules.grid.position
        return tuple(sorted(self._laid(play).values(), key=lambda tile: order[tile.square]))

    def words(self, play: int) -> list[str]:
        laid = self._laid(play)
        runs = [self._run(*next(iter(laid.items())), laid)]
        runs += [self._run(int(self._strip.twins[cell]), tile, {}) for cell, tile in laid.items()]
        return [run.lower() for run in runs if len(run) > 1]

    def _run(self, cell: int, tile: LaidTile, laid: dict[int, LaidTile]) -> str:
        """The letters of the unbroken run through a new tile, in the lane of this cell."""
        board, squares = self._position.board, self._strip.squares
        run = tile.letter
        for step in (-1, 1):
            other = cell + step
            while other in squares and (found := laid.get(other) or board.get(squares[other])):
                run = run + found.letter if step > 0 else found.letter + run
                other += step
        return run

    def _laid(self, play: int) -> dict[int, LaidTile]:
        tiles, fields = self._found[2 * play : 2 * play + 2].tolist()
        first, length = fields & PLACE, fields >> LENGTH_SHIFT & LENGTH
        laid = {}
        for cell in reversed(range(first, first + length)):
            if (square := self._strip.squares[cell]) not in self._position.board:
                laid[cell] = LaidTile(square, self._letters[tiles & LETTER_MASK], bool(tiles & IS_BLANK))
                tiles >>= TILE_BITS
        return laid
