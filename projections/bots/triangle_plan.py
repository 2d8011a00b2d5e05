"""The strongest bot's move on triangles: its score, less the next player's reply, plus its own answer."""

from collections.abc import Hashable
from itertools import groupby
from math import comb, sqrt

import numpy as np
from numpy.random import Generator

from dictionaries.tiles import TileKind
from games.search.kernel import Integers, Reals
from games.search.triangles import TrianglePlays, gaps_beside
from projections.bots.knowledge import Knowledge
from projections.bots.manners import fit_first
from projections.bots.openings import Openings
from projections.bots.tidiness import Mess, messes

WIDTH = 8  # how many plays are followed through the reply
GUESS_WEIGHT = 0.5  # of what its other tile could score next, in picking the plays to follow
ANSWER_WEIGHT = 0.8  # Below 1, since the answer makes openings too.
CROWDING_COST = 0.75  # It hems a word in only to save more points than this.


def plan_triangles(known: Knowledge, plays: TrianglePlays, chance: Generator) -> int | None:
    """The best defence would choke the board, so it chooses only among the tidiest plays."""
    mess, now, outlook = messes(known, plays), Openings.of(known, plays), _Outlook(known)
    gains = plays.scores({}) - CROWDING_COST * (mess == Mess.CROWDS_A_WORD)
    tidiest = _tidiest(known, plays, np.where(mess == Mess.CROWDS_A_WORD, Mess.START, mess), chance)
    left = {play: (now.after(*plays.placings[play]), plays.placings[play][1]) for play in tidiest}
    likely = sorted(left, key=lambda play: gains[play] + outlook.guess(*left[play]), reverse=True)
    return max(likely[:WIDTH], key=lambda play: gains[play] + outlook.worth(*left[play]), default=None)


def _tidiest(known: Knowledge, plays: TrianglePlays, mess: Integers, chance: Generator) -> list[int]:
    """The fit plays with the least mess, in random order. Of those with like surroundings, only one."""
    ranked = fit_first(plays, chance.random(len(plays)) - mess, known.dictionary)
    _, least = next(groupby(ranked, mess.__getitem__), (None, ()))
    return list({_surroundings(plays, play): play for play in least}.values())


def _surroundings(plays: TrianglePlays, play: int) -> Hashable:
    square, kind = plays.placings[play]
    return kind.id, plays.gaps[square], *gaps_beside(plays.gaps, plays.row, square, kind.letter).values()


class _Outlook:
    """What the openings that a play leaves are worth to the bot, in points."""

    def __init__(self, known: Knowledge) -> None:
        self._known = known
        self._kinds = tuple(known.position.kinds.values())
        self._columns = {kind.id: column for column, kind in enumerate(self._kinds)}
        self._unseen = np.array([self._columns[tile] for tile in known.unseen], int)
        self._chances = _chances_of_being_best(known)
        # The more rivals move before the bot does again, the less it can count on its answer.
        self._trust = 1 / sqrt(sum(not seat.out for seat in known.view.seats) - 1)

    def guess(self, openings: Openings, laid: TileKind) -> float:
        best = openings.best()
        reply = np.sort(best[self._unseen]) @ self._chances
        return float(self._trust * GUESS_WEIGHT * best[self._kept(laid)].max(initial=0) - reply)

    def worth(self, openings: Openings, laid: TileKind) -> float:
        """The next player is taken to score all that they can, with tiles drawn from the unseen ones."""
        replies = openings.best()
        answers = np.tile(replies, (len(replies), 1))  # a row for each kind that replies
        for column in np.intersect1d(self._unseen, replies.nonzero()):
            answers[column] = openings.after(openings.best_square(column), self._kinds[column]).best()
        answer = answers[:, self._kept(laid)].max(axis=1, initial=0)
        if self._known.view.pool:
            answer = np.maximum(answers[:, self._unseen], answer[:, None]).mean(axis=1)
        ranked = self._unseen[replies[self._unseen].argsort(kind="stable")]
        return float((self._trust * ANSWER_WEIGHT * answer - replies)[ranked] @ self._chances)

    def _kept(self, laid: TileKind) -> list[int]:
        return [self._columns[kind.id] for kind in self._known.kept_after(laid)]


def _chances_of_being_best(known: Knowledge) -> Reals:
    """With the unseen tiles ranked from the worst, each one's chance to be the next player's best."""
    seats, mover, unseen = known.view.seats, known.view.to_move or 0, len(known.unseen)
    held = next((seat.tiles for seat in seats[mover + 1 :] + seats[:mover] if seat.tiles), 0)
    if not held:
        return np.zeros(unseen)
    return np.array([comb(worse, held - 1) / comb(unseen, held) for worse in range(unseen)])
