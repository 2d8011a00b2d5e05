"""The one way into a tournament's rules, for a server and a verifier alike."""

from typing import assert_never

from events.event import Event, PlayerId
from events.instant import Instant
from games.tournament import organising, rounds
from games.tournament.commands import (
    CallOff,
    Command,
    Conclude,
    Enter,
    Invite,
    Remove,
    Schedule,
    Start,
    StartRound,
    Withdraw,
)
from games.tournament.signed_acts import bearing
from games.tournament.state import Tournament


def decide(tournament: Tournament, command: Command, now: Instant) -> list[Event]:
    """The events that follow from a command, or a `Refusal`. The first comes from `organising.create`."""
    if (by := _as_organiser(command)) is not None:
        organising.require_organiser(tournament, by)
    match command:
        case Invite():
            return organising.invite(tournament, command.players)
        case Schedule():
            return organising.schedule(tournament, command.starts, now)
        case Enter():
            return bearing(tournament, command, organising.enter(tournament, command.player, command.entropy))
        case Withdraw():
            return bearing(tournament, command, organising.withdraw(tournament, command.player))
        case Remove():
            return organising.remove(tournament, command.player)
        case Start():
            return organising.start(tournament, command, now)
        case CallOff():
            return organising.call_off(tournament)
        case StartRound():
            return rounds.start_round(tournament, command)
        case Conclude():
            return rounds.conclude(tournament, command.results)
        case _:
            assert_never(command)


def _as_organiser(command: Command) -> PlayerId | None:
    """Who gives this command, if only the organiser may."""
    match command:
        case Invite() | Schedule() | Remove() | Start() | CallOff():
            return command.by
        case Enter() | Withdraw() | StartRound() | Conclude():
            return None
        case _:
            assert_never(command)
