"""Finds the append that a refused command to a tournament only repeats."""

from collections.abc import Sequence
from typing import assert_never

from events.entry import Entry, read_event
from events.event import Event
from events.tournament import (
    DecisionsPostponed,
    EntrantDisqualified,
    EntrantGivenTime,
    EntrantJoined,
    EntrantRemoved,
    EntrantsInvited,
    EntrantWithdrew,
    GamesDecided,
    OrganisersChanged,
    StartScheduled,
    TournamentCancelled,
    TournamentDescribed,
    TournamentStarted,
)
from games.refusals import Refusal, WrongMoment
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
from games.tournament.refusals import AlreadyArranged
from service.log.retries import append_holding


def repeated(entries: list[Entry], command: Command, refusal: Refusal) -> Sequence[Entry] | None:
    if not isinstance(refusal, WrongMoment):
        return None
    seq = (_arranged if isinstance(refusal, AlreadyArranged) else _carried_out)(entries, command)
    return append_holding(entries, seq) if seq else None


def _arranged(entries: list[Entry], command: Command) -> int:
    """The `seq` of the latest event that arranged what the command asks, or else 1."""
    for entry in reversed(entries):
        match command, read_event(entry):
            case Invite(players=asked), EntrantsInvited(players=done) if set(asked) & set(done):
                return entry.seq
            case Schedule(starts=wanted), StartScheduled(starts=chosen) if wanted == chosen:
                return entry.seq
            case (Describe(), TournamentDescribed()) | (Appoint(), OrganisersChanged()):
                return entry.seq
    return 1


def _carried_out(entries: list[Entry], command: Command) -> int | None:
    """The `seq` of the event that did what the command asks, unless a later one has undone it."""
    for entry in reversed(entries):
        event = read_event(entry)
        if _does(event, command):
            return entry.seq
        if (
            isinstance(command, Enter | Withdraw | Remove)
            and isinstance(event, EntrantJoined | EntrantWithdrew | EntrantRemoved | EntrantDisqualified)
            and event.player == command.player
            and (isinstance(command, Enter) or not isinstance(event, EntrantDisqualified))
        ):
            break
    return None


def _does(event: Event, command: Command) -> bool:
    match command:
        case Enter():
            return isinstance(event, EntrantJoined) and event.player == command.player
        case Withdraw():
            return isinstance(event, EntrantWithdrew) and event.player == command.player
        case Remove():
            return isinstance(event, EntrantRemoved) and event.player == command.player
        case Start():
            return isinstance(event, TournamentStarted)
        case CallOff():
            return isinstance(event, TournamentCancelled)
        case Disqualify():
            return isinstance(event, EntrantDisqualified) and event.player == command.player
        case GrantTime() | Postpone():
            return (
                isinstance(event, EntrantGivenTime | DecisionsPostponed)
                and bool(event.request)
                and event.request == command.request
            )
        case CountForfeits():
            return isinstance(event, GamesDecided) and event.leaver == command.player
        case Invite() | Schedule() | Describe() | Appoint():
            return False  # `_arranged` finds these.
        case StartRound() | GiveBack() | Adjudicate() | Conclude():
            return False  # Nobody asks for these.
        case _:
            assert_never(command)
