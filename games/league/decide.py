"""The one way into a league's rules, for a server and a verifier alike."""

from typing import assert_never

from events.event import Event, PlayerId
from events.instant import Instant
from events.league import LeagueClosed, LeagueDescribed, LeagueOrganisersChanged
from games.league import membership, seasons
from games.league.commands import Command, OrderNewcomers, Reschedule, StartSeason
from games.league.refusals import LeagueOver, NotLeagueOrganiser
from games.league.state import Coming, League
from games.tournament.commands import Appoint, CallOff, Describe, Enter, Invite, Remove, Withdraw
from games.tournament.organisers import co_organisers
from games.tournament.refusals import AlreadyArranged, NotInCharge


def decide(league: League, command: Command, now: Instant) -> list[Event]:
    """The events that follow from a command, or a `Refusal`. The first come from `seasons.found`."""
    if not isinstance(command, Enter | Withdraw) and command.by is not None:
        require_organiser(league, command.by)
    match command:
        case Enter():
            return membership.sign_up(league, _coming(league), command)
        case Withdraw():
            return membership.withdraw(league, _coming(league), command)
        case Invite():
            _coming(league)
            return membership.invite(league, command)
        case Remove():
            return membership.remove(league, _coming(league), command)
        case OrderNewcomers():
            return membership.order_newcomers(_coming(league), command)
        case Reschedule():
            return seasons.reschedule(_coming(league), command, now)
        case StartSeason():
            return seasons.start(league, _coming(league), command, now)
        case Describe():
            if command.description == league.description:
                raise AlreadyArranged
            return [LeagueDescribed(command.description, command.by)]
        case Appoint():
            return _appoint(league, command)
        case CallOff():
            if command.by != league.organiser:
                raise NotInCharge
            _coming(league)
            return [LeagueClosed(command.by)]
        case _:
            assert_never(command)


def require_organiser(league: League, player: PlayerId) -> None:
    if player not in league.organisers:
        raise NotLeagueOrganiser


def _coming(league: League) -> Coming:
    if league.coming is None:
        raise LeagueOver
    return league.coming


def _appoint(league: League, command: Appoint) -> list[Event]:
    """A co-organiser can only step down."""
    wanted = command.organiser, *co_organisers(command.organiser, command.co_organisers)
    if wanted == league.organisers:
        raise AlreadyArranged
    others = tuple(player for player in league.organisers if player != command.by)
    if command.by not in (None, league.organiser) and wanted != others:
        raise NotInCharge
    return [LeagueOrganisersChanged(wanted[0], wanted[1:], command.by)]
