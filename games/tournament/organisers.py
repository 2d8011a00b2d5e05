"""Who runs a tournament: its organiser, and the co-organisers whom they choose."""

from events.event import Event, PlayerId
from events.formats import SIGNED_FORMAT
from events.tournament import OrganisersChanged
from games.refusals import require_format, require_within
from games.tournament.commands import Appoint
from games.tournament.refusals import AlreadyArranged, EntrantArbiter, NoSuccession, NotInCharge, NotOrganiser
from games.tournament.state import Tournament

MOST_CO_ORGANISERS = 8


def appoint(tournament: Tournament, command: Appoint) -> list[Event]:
    """A co-organiser can only step down."""
    require_format("Changing the organisers", tournament.terms.format, SIGNED_FORMAT)
    wanted = command.organiser, co_organisers(command.organiser, command.co_organisers)
    if wanted == (tournament.organiser, tournament.co_organisers):
        raise AlreadyArranged
    if command.by is None:
        _require_succession(tournament, command.arbiter, (wanted[0], *wanted[1]))
    elif wanted != (tournament.organiser, tuple(it for it in tournament.co_organisers if it != command.by)):
        require_in_charge(tournament, command.by)
    return [OrganisersChanged(*wanted, command.by, None if command.by else command.arbiter)]


def succession(tournament: Tournament, erased: PlayerId) -> Appoint | None:
    """The others stay, and the first of them is in charge. None if there are no others."""
    staying = tuple(player for player in tournament.organisers if player != erased)
    return Appoint(None, staying[0], staying[1:]) if staying else None


def _require_succession(tournament: Tournament, arbiter: PlayerId | None, team: tuple[PlayerId, ...]) -> None:
    """Only the server knows whose account has been erased."""
    if arbiter in tournament.order:
        raise EntrantArbiter
    follows = Appoint(None, team[0], team[1:]) in [succession(tournament, it) for it in tournament.organisers]
    if not (follows if arbiter is None else len(team) == 1):
        raise NoSuccession


def co_organisers(organiser: PlayerId, named: tuple[PlayerId, ...]) -> tuple[PlayerId, ...]:
    chosen = tuple(player for player in dict.fromkeys(named) if player != organiser)
    require_within("The number of co-organisers", len(chosen), 0, MOST_CO_ORGANISERS)
    return chosen


def require_organiser(tournament: Tournament, player: PlayerId) -> None:
    if player not in tournament.organisers:
        raise NotOrganiser


def require_in_charge(tournament: Tournament, player: PlayerId) -> None:
    if player != tournament.organiser:
        raise NotInCharge


def unless_in_charge(tournament: Tournament, player: PlayerId | None) -> PlayerId | None:
    """As `by` stands in the events that name only a co-organiser."""
    return None if player == tournament.organiser else player
