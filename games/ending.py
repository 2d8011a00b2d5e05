"""Ranks the seats when a game ends."""

from collections.abc import Sequence
from typing import Any

from events.game import GameEnded, Seat
from events.instant import DAY, Instant, later
from games.ruleset import Finish
from games.state import Game

DISPUTE_SECONDS = 14 * DAY


def end(game: Game, finish: Finish, now: Instant) -> GameEnded:
    scores = tuple(score + change for score, change in zip(game.scores, finish.adjustments, strict=True))
    # Whoever is still in beats whoever left, whatever the scores; a later leaver beats an earlier one.
    merits = [
        (False, game.out.index(Seat(seat))) if seat in game.out else (True, score)
        for seat, score in enumerate(scores)
    ]
    ranks = rank(merits)
    until = later(now, DISPUTE_SECONDS)
    return GameEnded(finish.reason, finish.adjustments, scores, ranks, winners_by(ranks), until)


def rank(merits: Sequence[Any]) -> tuple[int, ...]:
    """One more than the number who did better: two equal winners are 1, 1, 3."""
    return tuple(1 + sum(other > merit for other in merits) for merit in merits)


def winners_by(ranks: Sequence[int]) -> tuple[Seat, ...]:
    return tuple(Seat(seat) for seat, place in enumerate(ranks) if place == 1)
