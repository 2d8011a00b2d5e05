"""Decides who is in a tournament: invitations, entries, withdrawals and removals."""

from events.event import Event, PlayerId
from events.formats import SIGNED_FORMAT
from events.tournament import EntrantJoined, EntrantRemoved, EntrantsInvited, EntrantWithdrew
from games.deal import require_entropy
from games.refusals import require_format, require_within
from games.tournament import late_entry, organisers
from games.tournament.refusals import (
    AlreadyArranged,
    AlreadyEntered,
    CannotReturn,
    EntriesClosed,
    GuestsOnly,
    NotEntered,
    TournamentFull,
    TournamentOver,
)
from games.tournament.state import Tournament
from games.tournament.versions import system_of

MOST_INVITED = 500


def invite(tournament: Tournament, players: tuple[PlayerId, ...], by: PlayerId | None = None) -> list[Event]:
    """Nobody is invited, and so told, a second time, unless they have left or it has started since."""
    if late_entry.is_possible(tournament):
        if any(player in tournament.left and player in tournament.order for player in players):
            raise CannotReturn
        settled = {*tournament.order, *tournament.late_guests}
    else:
        require_open(tournament)
        settled = set(tournament.invited) - tournament.left.keys()
    guest_list(tournament.invited + players)
    guests = guest_list(tuple(player for player in players if player not in settled))
    if not guests:
        raise AlreadyArranged
    return [EntrantsInvited(guests, organisers.unless_in_charge(tournament, by))]


def enter(tournament: Tournament, player: PlayerId, entropy: str) -> list[Event]:
    require_entropy(entropy)
    if player in tournament.active:
        raise AlreadyEntered
    if not (player in tournament.late_guests and late_entry.is_possible(tournament)):
        require_open(tournament)
    if not is_welcome(tournament, player):
        raise GuestsOnly
    if len(tournament.entrants) >= (most := most_entrants(tournament)):
        raise TournamentFull(most=most)
    return [EntrantJoined(player, entropy)]


def most_entrants(tournament: Tournament) -> int:
    """More cycles take fewer, so that the number of rounds stays about the same."""
    return system_of(tournament).most_entrants // tournament.terms.cycles


def is_welcome(tournament: Tournament, player: PlayerId) -> bool:
    if player in tournament.organisers or player in tournament.invited:
        return True
    return not tournament.terms.invitation_only and tournament.left.get(player) != "removed"


def withdraw(tournament: Tournament, player: PlayerId) -> list[Event]:
    require_not_over(tournament)
    if player not in tournament.active:
        raise NotEntered
    return [EntrantWithdrew(player)]


def remove(tournament: Tournament, player: PlayerId, by: PlayerId | None = None) -> list[Event]:
    """This also takes back an invitation that can still be accepted."""
    require_not_over(tournament)
    awaited = tournament.late_guests if tournament.draw else tournament.invited
    if player not in tournament.active and player not in awaited:
        raise NotEntered
    return [EntrantRemoved(player, organisers.unless_in_charge(tournament, by))]


def remove_suspended(tournament: Tournament, player: PlayerId) -> list[Event]:
    require_format("Removing a suspended entrant", tournament.terms.format, SIGNED_FORMAT)
    require_not_over(tournament)
    if player not in tournament.active:
        raise NotEntered
    return [EntrantRemoved(player, suspended=True)]


def require_open(tournament: Tournament) -> None:
    if tournament.status != "open":
        raise EntriesClosed(status=tournament.status)


def require_not_over(tournament: Tournament) -> None:
    if tournament.is_over:
        raise TournamentOver


def guest_list(players: tuple[PlayerId, ...]) -> tuple[PlayerId, ...]:
    guests = tuple(dict.fromkeys(players))
    require_within("The number of invited players", len(guests), 0, MOST_INVITED)
    return guests
