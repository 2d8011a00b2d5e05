"""The one way into a tournament's rules, for a server and a verifier alike."""

from typing import assert_never

from events.event import Event, PlayerId
from events.instant import Instant
from games.tournament import entries, organisers, organising, postponing, rounds, stepping_in
from games.tournament.commands import (
    Adjudicate,
    Appoint,
    CallOff,
    Command,
    Conclude,
    CountForfeits,
    Describe,
    Disqualify,
    Enter,
    GiveBack,
    GrantTime,
    Invite,
    Postpone,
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
        organisers.require_organiser(tournament, by)
    match command:
        case Invite():
            return entries.invite(tournament, command.players, by)
        case Schedule():
            return organising.schedule(tournament, command.starts, now, by)
        case Enter():
            return bearing(tournament, command, entries.enter(tournament, command.player, command.entropy))
        case Withdraw():
            return bearing(tournament, command, entries.withdraw(tournament, command.player))
        case Remove(by=None):
            return entries.remove_suspended(tournament, command.player)
        case Remove():
            return entries.remove(tournament, command.player, by)
        case Describe():
            return organising.describe(tournament, command)
        case Appoint():
            return organisers.appoint(tournament, command)
        case GrantTime():
            return stepping_in.grant_time(tournament, command)
        case Postpone():
            return postponing.postpone(tournament, command, now)
        case GiveBack():
            return postponing.give_back(tournament, command, now)
        case Disqualify():
            return stepping_in.disqualify(tournament, command)
        case CountForfeits():
            return stepping_in.count_forfeits(tournament, command)
        case Adjudicate():
            return stepping_in.adjudicate(tournament, command.results, now)
        case Start():
            return organising.start(tournament, command, now)
        case CallOff():
            organisers.require_in_charge(tournament, command.by)
            return organising.call_off(tournament)
        case StartRound():
            return rounds.start_round(tournament, command, now)
        case Conclude():
            return rounds.conclude(tournament, command.results, now, games_run_on=command.games_run_on)
        case _:
            assert_never(command)


def _as_organiser(command: Command) -> PlayerId | None:
    """Who gives this command, if only an organiser may."""
    match command:
        case Invite() | Schedule() | Remove() | Start() | CallOff() | Describe() | Appoint():
            return command.by
        case GrantTime() | Postpone() | Disqualify() | CountForfeits():
            return command.by
        case Enter() | Withdraw() | StartRound() | GiveBack() | Adjudicate() | Conclude():
            return None
        case _:
            assert_never(command)
