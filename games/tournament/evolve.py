"""Applies facts to a tournament. No rule is checked here."""

from collections.abc import Iterable
from typing import assert_never

from msgspec.structs import replace

from events.event import Event, PlayerId
from events.instant import later
from events.tournament import (
    DealOpened,
    DecisionsPostponed,
    EntrantDisqualified,
    EntrantGivenTime,
    EntrantJoined,
    EntrantRemoved,
    EntrantsInvited,
    EntrantWithdrew,
    GamesDecided,
    OrganisersChanged,
    RoundStarted,
    StartScheduled,
    TournamentCancelled,
    TournamentCreated,
    TournamentDescribed,
    TournamentEnded,
    TournamentEvent,
    TournamentStarted,
)
from games.tournament.state import Decision, Departure, Round, Tournament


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
        return Tournament(
            event,
            event.invited,
            event.starts,
            co_organisers=event.co_organisers,
            description=event.description,
        )
    if not isinstance(event, TournamentEvent) or isinstance(event, TournamentCreated):
        raise ValueError(f"{type(event).__name__} cannot happen in the middle of a tournament.")
    tournament = replace(tournament, seq=tournament.seq + 1)
    match event:
        case EntrantsInvited():
            invited = tuple(dict.fromkeys(tournament.invited + event.players))
            late = tournament.late_guests + event.players if tournament.draw else ()
            return replace(_welcomed(tournament, event.players), invited=invited, late_guests=late)
        case TournamentDescribed():
            return replace(tournament, description=event.description)
        case OrganisersChanged():
            return replace(tournament, successor=event.organiser, co_organisers=event.co_organisers)
        case StartScheduled():
            return replace(tournament, starts=event.starts)
        case EntrantJoined():
            return _entered(_acted(tournament, event.player), event)
        case EntrantWithdrew():
            return _departed(_acted(tournament, event.player), event.player, "withdrawn")
        case EntrantRemoved():
            uninvited = replace(tournament, invited=_without(tournament.invited, event.player))
            suspended = _without(tournament.suspended, event.player) + (event.player,) * event.suspended
            return _departed(replace(uninvited, suspended=suspended), event.player, "removed")
        case EntrantDisqualified():
            gone = _departed(tournament, event.player, "disqualified")
            return replace(gone, disqualified={**gone.disqualified, event.player: event})
        case EntrantGivenTime():
            return replace(tournament, grants={**tournament.grants, tournament.seq: event})
        case TournamentStarted():
            return replace(tournament, status="playing", draw=event)
        case RoundStarted():
            started = Round(event.round, event.games, event.bye, event.walkovers, event.until)
            return replace(tournament, rounds=(*tournament.rounds, started))
        case DecisionsPostponed():
            return _postponed(tournament, event)
        case GamesDecided():
            decided = {result.stream: Decision(result, event.leaver) for result in event.results}
            return replace(tournament, decided=tournament.decided | decided)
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
    if entry.locked_to:
        locks[entry.player] = entry.locked_to
    entered = replace(
        _welcomed(tournament, [entry.player]), entrants=(*tournament.entrants, entry.player), locks=locks
    )
    if tournament.draw is None:
        return replace(entered, entropy=(*tournament.entropy, entry.entropy))
    # Their entropy is left out: games have already been dealt without it.
    guests = _without(tournament.late_guests, entry.player)
    return replace(entered, late=(*tournament.late, entry.player), late_guests=guests)


def _postponed(tournament: Tournament, moved: DecisionsPostponed) -> Tournament:
    rounds = tuple(
        replace(it, until=later(it.until, moved.seconds)) if it.until and it.number in moved.rounds else it
        for it in tournament.rounds
    )
    return replace(tournament, rounds=rounds, postponements=(*tournament.postponements, moved))


def _welcomed(tournament: Tournament, players: Iterable[PlayerId]) -> Tournament:
    back = set(players)
    return replace(tournament, left={who: how for who, how in tournament.left.items() if who not in back})


def _departed(tournament: Tournament, player: PlayerId, how: Departure) -> Tournament:
    entrants = tournament.entrants if tournament.draw else _without(tournament.entrants, player)
    guests = _without(tournament.late_guests, player)
    return replace(tournament, entrants=entrants, left={**tournament.left, player: how}, late_guests=guests)


def _without(players: tuple[PlayerId, ...], player: PlayerId) -> tuple[PlayerId, ...]:
    return tuple(other for other in players if other != player)
