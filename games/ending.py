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
    unrated = game.terms.rated and not game.terms.rate_unplayed and _loser_never_moved(game)
    return GameEnded(finish.reason, finish.adjustments, scores, ranks, winners_by(ranks), until, unrated)


def _loser_never_moved(game: Game) -> bool:
    """Of two seats, the first has moved once turn 2 has begun, and both have by turn 3."""
    return bool(game.out) and (game.turn == 1 or (game.turn == 2 and game.to_move in game.out))


def rank(merits: Sequence[Any]) -> tuple[int, ...]:
    """One more than the number who did better: two equal winners are 1, 1, 3."""
    return tuple(1 + sum(other > merit for other in merits) for merit in merits)


def winners_by(ranks: Sequence[int]) -> tuple[Seat, ...]:
    return tuple(Seat(seat) for seat, place in enumerate(ranks) if place == 1)
