"""Keeps slurs out of what analysis offers, and both slurs and unattested words out of what bots play."""

from collections.abc import Iterable, Iterator

import numpy as np

from dictionaries.dictionary import Dictionary
from games.search.kernel import Integers, Reals
from games.search.position import Plays


def best_first(plays: Plays, merits: Integers | Reals, dictionary: Dictionary) -> Iterator[int]:
    """The plays that form no slur, by falling merit. Equals keep the search's order."""
    return (play for play in _ranked(merits) if not any(map(dictionary.is_offensive, plays.words(play))))


def fit_first(plays: Plays, merits: Integers | Reals, dictionary: Dictionary) -> Iterator[int]:
    """The plays that a bot may make, by falling merit. Equals keep the search's order."""
    return (play for play in _ranked(merits) if are_fit(plays.words(play), dictionary))


def are_fit(words: Iterable[str], dictionary: Dictionary) -> bool:
    return all(dictionary.is_attested(word) and not dictionary.is_offensive(word) for word in words)


def last_resort(plays: Plays, scores: Integers, dictionary: Dictionary) -> int:
    """For a bot that must play: a fit play, or else one with no slur, or else any. Each scores least."""
    choices = (
        fit_first(plays, -scores, dictionary),
        best_first(plays, -scores, dictionary),
        _ranked(-scores),
    )
    return next(play for ranked in choices for play in ranked)


def _ranked(merits: Integers | Reals) -> Iterator[int]:
    return map(int, np.argsort(-merits, kind="stable"))
