"""The one way into the rules, for live play, bots, timeouts and the verifier alike."""

from typing import assert_never

from events.event import Event
from events.instant import Instant
from games import allowed_words, banks, disputes, leaving, moves, seats, turns
from games.commands import (
    AddStatement,
    AllowWord,
    CallTime,
    Cancel,
    Command,
    ExtendDeadline,
    GiveTime,
    Join,
    Move,
    OpenCase,
    OpenDispute,
    Pass,
    Place,
    Rule,
    Surrender,
    Swap,
)
from games.evolve import fold
from games.ruleset import Words
from games.signed_acts import accepted, bearing
from games.state import Game


def decide(game: Game, command: Command, now: Instant, words: Words) -> list[Event]:
    """The events that follow from a command, or a `Refusal`. A game's first come from `seats.create`."""
    match command:
        case Place() | Swap() | Pass():
            turns.require_turn(game, command.seat, now)
            events = bearing(accepted(game, command), command, _move(game, command, words))
            events += banks.drawn_on(game, command.seat, now)
            return [*events, turns.hand_over(fold(events, game), command.seat, now)]
        case Join():
            events = seats.join(game, command.player, command.entropy, now)
            return bearing(accepted(game, command), command, events)
        case Cancel():
            return seats.cancel(game, command.player, now)
        case Surrender():
            events = leaving.surrender(game, command.seat, now)
            return bearing(accepted(game, command), command, events)
        case CallTime():
            return leaving.call_time(game, now)
        case ExtendDeadline():
            return turns.extend_deadline(game, command)
        case GiveTime():
            events = banks.give(game, command, now)
            return bearing(accepted(game, command), command, events)
        case AllowWord():
            events = allowed_words.allow(game, command, now, words)
            return bearing(accepted(game, command), command, events)
        case OpenDispute():
            return disputes.open_dispute(game, command, now)
        case AddStatement():
            return disputes.add_statement(game, command)
        case OpenCase():
            return disputes.open_case(game, command)
        case Rule():
            return disputes.rule(game, command)
        case _:
            assert_never(command)


def _move(game: Game, move: Move, words: Words) -> list[Event]:
    match move:
        case Place():
            return moves.place(game, move.seat, move.tiles, words)
        case Swap():
            return moves.swap(game, move.seat, move.tiles)
        case Pass():
            return moves.pass_turn(game, move.seat)
        case _:
            assert_never(move)
