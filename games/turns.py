"""Whose turn it is, until when, and what follows a move."""

from typing import assert_never

from events.event import Event
from events.game import DeadlineExtended, Seat, TurnStarted
from events.instant import Instant, later
from games.commands import ExtendDeadline
from games.ending import end
from games.evolve import fold
from games.racks import draw
from games.refusals import AlreadyOut, DeadlineNotLater, GameOver, NotSeated, NotStarted, NotYourTurn, TooLate
from games.rulesets import rules_of
from games.state import Game


def is_overdue(game: Game, now: Instant) -> bool:
    return game.deadline is not None and now >= game.deadline


def require_in_time(game: Game, now: Instant) -> None:
    if is_overdue(game, now):
        raise TooLate(deadline=str(game.deadline))


def require_playing(game: Game) -> None:
    match game.status:
        case "playing":
            pass
        case "open":
            raise NotStarted
        case "ended" | "cancelled":
            raise GameOver
        case _:
            assert_never(game.status)


def require_seat(game: Game, seat: Seat) -> None:
    if not 0 <= seat < len(game.players):
        raise NotSeated


def require_in_game(game: Game, seat: Seat, now: Instant) -> None:
    require_playing(game)
    require_seat(game, seat)
    if seat in game.out:
        raise AlreadyOut
    require_in_time(game, now)


def require_turn(game: Game, seat: Seat, now: Instant) -> None:
    require_in_game(game, seat, now)
    if seat != game.to_move:
        raise NotYourTurn


def start_turn(game: Game, seat: Seat, now: Instant) -> TurnStarted:
    return TurnStarted(game.turn + 1, seat, later(now, game.terms.move_seconds + game.bank_of(seat)))


def hand_over(game: Game, mover: Seat, now: Instant) -> Event:
    """End the game, or start the turn of the next seat that is in and has a tile."""
    if finish := rules_of(game).finish(game):
        return end(game, finish, now)
    return start_turn(game, next(seat for seat in game.seats_from(mover + 1) if game.racks[seat]), now)


def refill_all(game: Game, first: int) -> list[Event]:
    """Everyone who is short draws, round the table."""
    size = rules_of(game).profile.rack
    events: list[Event] = []
    for seat in game.seats_from(first):
        drawn = draw(game, seat, size - len(game.racks[seat]))
        events += drawn
        game = fold(drawn, game)
    return events


def extend_deadline(game: Game, command: ExtendDeadline) -> list[Event]:
    """Allowed even after the deadline, so that an outage costs nobody a game."""
    require_playing(game)
    if game.deadline is not None and command.deadline <= game.deadline:
        raise DeadlineNotLater(deadline=game.deadline)
    return [DeadlineExtended(command.deadline, command.by, command.reason)]
