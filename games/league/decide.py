"""The one way into a league's rules, for a server and a verifier alike."""

from typing import assert_never

from events.event import Event
from events.instant import Instant
from events.league import LeagueClosed, LeagueDescribed
from games.league import membership, seasons
from games.league.commands import Command, OrderNewcomers, Reschedule, StartSeason
from games.league.refusals import LeagueOver
from games.league.state import Coming, League
from games.tournament.commands import Appoint, CallOff, Describe, Enter, Invite, Remove, Withdraw
from games.tournament.organisers import appoint, require_in_charge, require_organiser
from games.tournament.refusals import AlreadyArranged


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
            return appoint(league, command)
        case CallOff():
            require_in_charge(league, command.by)
            _coming(league)
            return [LeagueClosed(command.by)]
        case _:
            assert_never(command)


def _coming(league: League) -> Coming:
    if league.coming is None:
        raise LeagueOver
    return league.coming
