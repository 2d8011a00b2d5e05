"""What the tiles that a bot keeps are worth, learnt from the game's own words, tiles and board.

No table could cover an operator's language. So a bot practises once for each: it tries random racks on
a few boards, and fits their best scores to what the racks held. The practice has a fixed seed.
"""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Self

import numpy as np
from msgspec.structs import replace
from numpy.random import Generator, default_rng

from dictionaries.alphabet import Alphabet
from dictionaries.graph import WordGraph
from dictionaries.graph_edits import edited
from dictionaries.tiles import BLANK, TileSet
from events.game import Tiles
from games.crossword.rules import Crossword
from games.rulesets import ruleset
from games.search.arrays import spread_factors
from games.search.crossword import CrosswordPlays
from games.search.kernel import Integers, Reals
from games.search.position import Position
from games.state import with_tiles
from projections.bots.knowledge import Knowledge
from projections.bots.odds import expected_factors, specimen

PRACTICE_GAMES = 4
PRACTICE_TURNS = 16
RACKS_A_TURN = 24
MOST_PRACTICE_PLAYS = 12_000_000  # It cuts the practice short where blanks abound.
CAUTION = 4.0  # How strongly a weight with little evidence is drawn to 0.
DRAWS = 64
_VOWELS = "AEIOUÆØŒƏАЕИОУЫЭЮЯІЄΑΕΗΙΟΥΩ"


class Traits:
    """Describes racks, given as counts of each kind of tile, by numbers that bear on their scores."""

    def __init__(self, tiles: TileSet) -> None:
        self._index = {kind.id: index for index, kind in enumerate(tiles)}
        vowels = np.array([unicodedata.normalize("NFD", kind.letter)[0] in _VOWELS for kind in tiles])
        self._lettered = np.array([kind.letter != BLANK for kind in tiles], float)
        counts = self._lettered * [kind.count for kind in tiles]
        self._leaning = self._lettered * (vowels - counts @ vowels / max(counts.sum(), 1))

    def counts(self, tiles: Tiles) -> Reals:
        """A row for each tile, with a 1 under its kind."""
        return np.eye(len(self._index))[[self._index[tile] for tile in tiles]]

    def of(self, racks: Reals) -> Reals:
        """The count of each kind, then the repeated letters, and the surplus of vowels squared."""
        repeats = (racks - 1).clip(0) @ self._lettered
        return np.concatenate([racks, repeats[..., None], (racks @ self._leaning)[..., None] ** 2], axis=-1)


@dataclass(frozen=True)
class _PinnedList:
    """A game's list, known by its hash, so that a word allowed in mid-game costs no new practice."""

    hash: str
    words: WordGraph = field(compare=False)
    allowed: tuple[str, ...] = field(compare=False)  # those of `words` that the list lacks

    @classmethod
    def of(cls, known: Knowledge) -> Self:
        words, allowed = known.dictionary.words, tuple(map(str.lower, known.view.allowed_words))
        return cls(known.view.dictionary.hash if allowed else words.hash, words, allowed)


def leave_worths(known: Knowledge, chance: Generator) -> Reals:
    """For each set of rack slots emptied, how much better than a fresh rack the refilled one should score."""
    position, profile = known.position, known.position.rules.profile
    tiles, options = tuple(position.kinds.values()), tuple(sorted(position.options.items()))
    weights = _learn(profile.name, profile.version, options, position.alphabet, tiles, _PinnedList.of(known))
    traits, size = Traits(tiles), len(position.rack)
    emptied = slot_sets(size)
    kept = (1 - emptied) @ traits.counts(position.rack)
    unseen = traits.counts(known.unseen)
    orders = chance.random((DRAWS, len(unseen))).argsort()[:, :size]
    drawn = np.pad(unseen[orders].cumsum(axis=1), ((0, 0), (1, 0), (0, 0)))
    refilled = kept + drawn[:, emptied.sum(axis=1).clip(max=known.view.pool)]
    worths: Reals = (traits.of(refilled) @ weights).mean(axis=0)
    return worths - worths[-1:]


def slot_sets(size: int) -> Integers:
    """Row n has a 1 for each bit of n."""
    return np.arange(1 << size)[:, None] >> np.arange(size) & 1


@lru_cache(maxsize=32)
def _learn(
    name: str,
    version: int,
    options: tuple[tuple[str, str], ...],
    alphabet: Alphabet,
    tiles: TileSet,
    pinned: _PinnedList,
) -> Reals:
    rules, traits = ruleset(name, version), Traits(tiles)
    assert isinstance(rules, Crossword)
    start = Position(rules, dict(options), alphabet, {kind.id: kind for kind in tiles}, {}, ())
    described, scored = [], []
    for racks, scores in _practise(rules, start, edited(pinned.words, remove=pinned.allowed)):
        found = traits.of(np.array([traits.counts(rack).sum(axis=0) for rack in racks]))
        # Each board is its own baseline, so that an open one does not flatter its racks.
        described.append(found - found.mean(axis=0))
        scored.append(np.array(scores) - np.mean(scores))
    causes, effects = np.concatenate(described), np.concatenate(scored)
    ridge = causes.T @ causes + CAUTION * np.eye(causes.shape[1])
    return np.linalg.solve(ridge, causes.T @ effects).astype(np.float64)


def _practise(
    rules: Crossword, start: Position, words: WordGraph
) -> Iterator[tuple[list[Tiles], list[float]]]:
    """For one board after another, some racks and the best score of each."""
    chance, effort = default_rng(0), 0
    pool = [kind.id for kind in start.kinds.values() for _ in range(kind.count)]
    factors = spread_factors(start, expected_factors(start, rules.shown(start.options, specimen(rules))))
    for _ in range(PRACTICE_GAMES):
        board = start.board
        for _ in range(PRACTICE_TURNS):
            racks, scores = [], []
            for order in chance.random((RACKS_A_TURN, len(pool))).argsort()[:, : rules.profile.rack]:
                racks.append(tuple(pool[tile] for tile in order))
                plays = CrosswordPlays(rules, replace(start, board=board, rack=racks[-1]), words)
                points = plays.scores_by(*factors)
                scores.append(float(points.max(initial=0)))
                effort += len(plays)
                if effort > MOST_PRACTICE_PLAYS:
                    yield racks, scores
                    return
            yield racks, scores
            if len(plays):
                board = with_tiles(board, plays.tiles(int(points.argmax())))
