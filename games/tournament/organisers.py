"""Who runs a tournament or a league: its organiser, and the co-organisers whom they choose."""

from typing import TypeAlias

from events.event import Event, PlayerId
from events.formats import SIGNED_FORMAT
from events.league import LeagueReorganised
from events.tournament import OrganisersChanged
from games.league.refusals import NotLeagueOrganiser
from games.league.state import League
from games.refusals import Refusal, require_format, require_within
from games.tournament.commands import Appoint
from games.tournament.refusals import AlreadyArranged, EntrantArbiter, NoSuccession, NotInCharge, NotOrganiser
from games.tournament.state import Tournament

MOST_CO_ORGANISERS = 8

Organised: TypeAlias = Tournament | League


def appoint(organised: Organised, command: Appoint) -> list[Event]:
    """A co-organiser can only step down."""
    require_format("Changing the organisers", organised.terms.format, SIGNED_FORMAT)
    team = command.organiser, *co_organisers(command.organiser, command.co_organisers)
    if team == organised.organisers:
        raise AlreadyArranged
    if command.by is None:
        _require_succession(organised, command.arbiter, team)
    elif team != tuple(it for it in organised.organisers if it != command.by):
        require_in_charge(organised, command.by)
    changed = LeagueReorganised if isinstance(organised, League) else OrganisersChanged
    return [changed(team[0], team[1:], command.by, None if command.by else command.arbiter)]


def succession(organised: Organised, erased: PlayerId) -> Appoint | None:
    """The others stay, and the first of them is in charge. None if there are no others."""
    staying = tuple(player for player in organised.organisers if player != erased)
    return Appoint(None, staying[0], staying[1:]) if staying else None


def _require_succession(organised: Organised, arbiter: PlayerId | None, team: tuple[PlayerId, ...]) -> None:
    """Only the server knows whose account has been erased."""
    if arbiter in organised.players:
        raise EntrantArbiter
    follows = Appoint(None, team[0], team[1:]) in [succession(organised, it) for it in organised.organisers]
    if not (follows if arbiter is None else len(team) == 1):
        raise NoSuccession


def co_organisers(organiser: PlayerId, named: tuple[PlayerId, ...]) -> tuple[PlayerId, ...]:
    chosen = tuple(player for player in dict.fromkeys(named) if player != organiser)
    require_within("The number of co-organisers", len(chosen), 0, MOST_CO_ORGANISERS)
    return chosen


def require_organiser(tournament: Organised, player: PlayerId) -> None:
    if player not in tournament.organisers:
        raise not_organiser(tournament)


def not_organiser(organised: Organised) -> Refusal:
    return NotLeagueOrganiser() if isinstance(organised, League) else NotOrganiser()


def require_in_charge(organised: Organised, player: PlayerId) -> None:
    if player != organised.organiser:
        raise NotInCharge


def unless_in_charge(organised: Organised, player: PlayerId | None) -> PlayerId | None:
    """As `by` stands in the events that name only a co-organiser."""
    return None if player == organised.organiser else player
