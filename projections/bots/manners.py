"""Keeps slurs out of what bots play and analysis offers."""

from collections.abc import Iterator

import numpy as np

from dictionaries.dictionary import Dictionary
from games.search.kernel import Integers, Reals
from games.search.position import Plays


def best_first(plays: Plays, merits: Integers | Reals, dictionary: Dictionary) -> Iterator[int]:
    """The plays that form no slur, by falling merit. Equals keep the search's order."""
    for play in map(int, np.argsort(-merits, kind="stable")):
        if not any(map(dictionary.is_offensive, plays.words(play))):
            yield play
