"""Applies facts to a tournament. No rule is checked here."""

from collections.abc import Iterable
from typing import assert_never

from msgspec.structs import replace

from events.event import Event, PlayerId
from events.tournament import (
    DealOpened,
    EntrantJoined,
    EntrantRemoved,
    EntrantsInvited,
    EntrantWithdrew,
    RoundStarted,
    StartScheduled,
    TournamentCancelled,
    TournamentCreated,
    TournamentEnded,
    TournamentEvent,
    TournamentStarted,
)
from games.tournament.state import Departure, Round, Tournament


def fold(events: Iterable[Event], tournament: Tournament | None = None) -> Tournament:
    for event in events:
        tournament = evolve(tournament, event)
    if tournament is None:
        raise ValueError("A tournament has at least one event.")
    return tournament


def evolve(tournament: Tournament | None, event: Event) -> Tournament:
    if tournament is None:
        if not isinstance(event, TournamentCreated):
            raise ValueError(f"A tournament begins with TournamentCreated, not {type(event).__name__}.")
        return Tournament(event, event.invited, event.starts)
    if not isinstance(event, TournamentEvent) or isinstance(event, TournamentCreated):
        raise ValueError(f"{type(event).__name__} cannot happen in the middle of a tournament.")
    tournament = replace(tournament, seq=tournament.seq + 1)
    match event:
        case EntrantsInvited():
            invited = tuple(dict.fromkeys(tournament.invited + event.players))
            return replace(_welcomed(tournament, event.players), invited=invited)
        case StartScheduled():
            return replace(tournament, starts=event.starts)
        case EntrantJoined():
            return _entered(_acted(tournament, event.player), event)
        case EntrantWithdrew():
            return _departed(_acted(tournament, event.player), event.player, "withdrawn")
        case EntrantRemoved():
            uninvited = replace(tournament, invited=_without(tournament.invited, event.player))
            return _departed(uninvited, event.player, "removed")
        case TournamentStarted():
            return replace(tournament, status="playing", draw=event)
        case RoundStarted():
            started = Round(event.round, event.games, event.bye, event.walkovers)
            return replace(tournament, rounds=(*tournament.rounds, started))
        case TournamentEnded():
            return replace(tournament, status="ended")
        case TournamentCancelled():
            return replace(tournament, status="cancelled")
        case DealOpened():
            return replace(tournament, deal_opened=True)
        case _:
            assert_never(event)


def _acted(tournament: Tournament, player: PlayerId) -> Tournament:
    return replace(tournament, acted={**tournament.acted, player: tournament.seq})


def _entered(tournament: Tournament, entry: EntrantJoined) -> Tournament:
    locks = {player: key for player, key in tournament.locks.items() if player != entry.player}
    if entry.signed and entry.signed.locked:
        locks[entry.player] = entry.signed.key
    return replace(
        _welcomed(tournament, [entry.player]),
        entrants=(*tournament.entrants, entry.player),
        entropy=(*tournament.entropy, entry.entropy),
        locks=locks,
    )


def _welcomed(tournament: Tournament, players: Iterable[PlayerId]) -> Tournament:
    back = set(players)
    return replace(tournament, left={who: how for who, how in tournament.left.items() if who not in back})


def _departed(tournament: Tournament, player: PlayerId, how: Departure) -> Tournament:
    entrants = tournament.entrants if tournament.draw else _without(tournament.entrants, player)
    return replace(tournament, entrants=entrants, left={**tournament.left, player: how})


def _without(players: tuple[PlayerId, ...], player: PlayerId) -> tuple[PlayerId, ...]:
    return tuple(other for other in players if other != player)
