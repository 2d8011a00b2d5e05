"""A player leaves by surrender or timeout, and the game ends or goes on without them."""

from events.event import Event
from events.game import EndReason, GameCancelled, PlayerSurrendered, PlayerTimedOut, Seat, TilesReturned
from events.instant import Instant
from games.ending import end
from games.evolve import evolve, fold
from games.racks import hand
from games.refusals import NotDue
from games.ruleset import Finish
from games.state import Game
from games.turns import hand_over, is_overdue, refill_all, require_in_game


def surrender(game: Game, seat: Seat, now: Instant) -> list[Event]:
    require_in_game(game, seat, now)
    return _leave(game, PlayerSurrendered(seat), "surrender", now)


def call_time(game: Game, now: Instant) -> list[Event]:
    if not is_overdue(game, now):
        raise NotDue
    if game.to_move is None:
        return [GameCancelled("expired", None)]
    return _leave(game, PlayerTimedOut(game.to_move), "timeout", now)


def _leave(
    game: Game, left: PlayerSurrendered | PlayerTimedOut, reason: EndReason, now: Instant
) -> list[Event]:
    game = evolve(game, left)
    if game.terms.seats - len(game.out) < 2:
        return [left, end(game, Finish(reason, (0,) * game.terms.seats), now)]
    rack = game.racks[left.seat]
    events: list[Event] = [TilesReturned(left.seat, len(rack), hand(tuple(sorted(rack))))] if rack else []
    events += refill_all(fold(events, game), left.seat + 1)
    if left.seat == game.to_move:
        events.append(hand_over(fold(events, game), left.seat, now))
    return [left, *events]
