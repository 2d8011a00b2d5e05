"""Looks ahead in a crossword game once the pool is empty, when the unseen tiles are the opponent's rack."""

from itertools import islice

import numpy as np
from msgspec.structs import replace

from dictionaries.dictionary import Dictionary
from events.game import Tiles
from games.crossword.rules import Crossword
from games.search.crossword import CrosswordPlays
from games.search.kernel import Reals
from games.search.position import Position
from games.state import with_tiles
from projections.bots.leaves import slot_sets
from projections.bots.manners import fit_first

WIDTHS = (24, 5, 2)  # how many plays are followed at each turn ahead
MOST_PLAYS = 3_000_000  # It stops the look-ahead where blanks abound.
STUCK_COST = 5.0  # of not going out, beyond the value of the tiles kept


class Endgame:
    """A play's lead is what it gains on the opponent from now to the end, racks settled."""

    def __init__(self, rules: Crossword, dictionary: Dictionary, factors: tuple[Reals, Reals]) -> None:
        self._rules, self._dictionary, self._factors = rules, dictionary, factors
        self._effort = 0

    def best(
        self, position: Position, plays: CrosswordPlays, other: Tiles, depth: int = 0
    ) -> tuple[float, int | None]:
        """The greatest lead found, and the play that has it; None if there is no play."""
        scores = plays.scores_by(*self._factors)
        emptied, used = slot_sets(len(position.rack)), plays.used()
        kept = ((1 - emptied) @ _values(position, position.rack))[used]
        theirs, goes_out = sum(_values(position, other)), used == len(emptied) - 1
        guesses = scores + np.where(goes_out, 2 * theirs, theirs - kept - STUCK_COST)
        self._effort += len(plays)
        looks_on = depth < len(WIDTHS) and self._effort < MOST_PLAYS
        leads: dict[int, float] = {}
        for play in islice(fit_first(plays, guesses, self._dictionary), WIDTHS[depth] if looks_on else 1):
            if goes_out[play] or not looks_on:
                leads[play] = guesses[play]
                continue
            left = tuple(tile for slot, tile in enumerate(position.rack) if not used[play] >> slot & 1)
            after = replace(position, board=with_tiles(position.board, plays.tiles(play)), rack=other)
            leads[play] = scores[play] - self._lead(after, left, depth + 1)
        if leads:
            return max(leads.values()), max(leads, key=leads.__getitem__)
        if looks_on:
            return -self._lead(replace(position, rack=other), position.rack, depth + 1), None
        return theirs - sum(_values(position, position.rack)), None

    def _lead(self, position: Position, other: Tiles, depth: int) -> float:
        plays = CrosswordPlays(self._rules, position, self._dictionary.words)
        return self.best(position, plays, other, depth)[0]


def _values(position: Position, tiles: Tiles) -> list[int]:
    return [position.kinds[tile].value for tile in tiles]
