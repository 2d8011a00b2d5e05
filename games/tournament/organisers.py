"""Who runs a tournament: its organiser, and the co-organisers whom they choose."""

from events.event import Event, PlayerId
from events.formats import SIGNED_FORMAT
from events.tournament import OrganisersChanged
from games.refusals import require_format, require_within
from games.tournament.commands import Appoint
from games.tournament.refusals import AlreadyArranged, NotInCharge
from games.tournament.state import Tournament

MOST_CO_ORGANISERS = 8


def appoint(tournament: Tournament, command: Appoint) -> list[Event]:
    """A co-organiser can only step down."""
    require_format("Changing the organisers", tournament.terms.format, SIGNED_FORMAT)
    wanted = command.organiser, co_organisers(command.organiser, command.co_organisers)
    if wanted == (tournament.organiser, tournament.co_organisers):
        raise AlreadyArranged
    others = tuple(player for player in tournament.co_organisers if player != command.by)
    if command.by is not None and wanted != (tournament.organiser, others):
        require_in_charge(tournament, command.by)
    return [OrganisersChanged(*wanted, command.by)]


def co_organisers(organiser: PlayerId, named: tuple[PlayerId, ...]) -> tuple[PlayerId, ...]:
    chosen = tuple(player for player in dict.fromkeys(named) if player != organiser)
    require_within("The number of co-organisers", len(chosen), 0, MOST_CO_ORGANISERS)
    return chosen


def require_in_charge(tournament: Tournament, player: PlayerId) -> None:
    if player != tournament.organiser:
        raise NotInCharge


def unless_in_charge(tournament: Tournament, player: PlayerId | None) -> PlayerId | None:
    """As `by` stands in the events that name only a co-organiser."""
    return None if player == tournament.organiser else player
