"""Predicts the stems that speakers coin, from those that they have coined.

A frame is what is left of a stem without one of its roots: pomsuko has pom in *suko, and suk in pom*o. Roots
that share frames are alike, so ĉerizsuko and ĉerizkuko vouch for pomkuko. A stem's score is the number of
walks that lead from its root to a frame, to another root and to its own frame, each weighed by its chance.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from dictionaries.build.esperanto.readings import PARTICIPLES, Part, Reading, Role

LEAST_SCORES = {5: 0.05, 6: 0.012, 7: 0.004, 8: 0.006, 9: 0.15}
"""By the length of the stem. A short one is too easily made by chance, and a long one is seldom played."""


class Frame(NamedTuple):
    before: str
    after: str
    ending: str


class Guess(NamedTuple):
    """`margin` is how many times its least score the stem has."""

    text: str
    ending: str
    margin: float


def predict(examples: Iterable[tuple[Reading, str]]) -> Iterator[Guess]:
    """Yield the likely stems. An example is a reading and the ending of its headword."""
    scores: dict[tuple[str, str], float] = defaultdict(float)
    for root, frame, score in _walks(
        {pair for reading, ending in examples for pair in _frames(reading.parts, ending)}
    ):
        scores[frame.before + root + frame.after, frame.ending] += score
    for (text, ending), score in sorted(scores.items()):
        if score >= LEAST_SCORES[len(text)]:
            yield Guess(text, ending, score / LEAST_SCORES[len(text)])


def _frames(parts: tuple[Part, ...], ending: str) -> Iterator[tuple[str, Frame]]:
    """A participle is an example of its verb too."""
    if parts[-1].role is Role.SUFFIX and parts[-1].text in PARTICIPLES:
        yield from _frames(parts[:-1], "i")
    texts = [part.text for part in parts]
    for at, part in enumerate(parts):
        if part.role is Role.ROOT:
            yield part.text, Frame("".join(texts[:at]), "".join(texts[at + 1 :]), ending)


def _walks(pairs: set[tuple[str, Frame]]) -> Iterator[tuple[str, Frame, float]]:
    """Sum with `bincount`, which adds in one order on every machine, so that the list is always the same."""
    fillers = Counter(frame for _, frame in pairs)
    links = sorted(pair for pair in pairs if fillers[pair[1]] > 1)
    roots = {root: at for at, root in enumerate(dict.fromkeys(root for root, _ in links))}
    frames = sorted({frame for _, frame in links})
    places = {frame: at for at, frame in enumerate(frames)}
    root_of = np.array([roots[root] for root, _ in links])
    frame_of = np.array([places[frame] for _, frame in links])
    root_links, frame_links = np.bincount(root_of), np.bincount(frame_of)
    lengths = np.array([len(frame.before + frame.after) for frame in frames])
    # A compound has a frame for each root, and their scores add up.
    longest = lengths.max() + max(map(len, roots))
    least = np.array([LEAST_SCORES.get(length, np.inf) / 3 for length in range(longest + 1)])
    for root, at in roots.items():
        own = np.bincount(frame_of[root_of == at], minlength=len(frames)) / frame_links
        alike = np.bincount(root_of, own[frame_of]) / root_links
        scores = np.bincount(frame_of, alike[root_of])
        for found in np.flatnonzero(scores >= least[lengths + len(root)]):
            yield root, frames[found], float(scores[found])
