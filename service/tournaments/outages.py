"""Works out what outages have taken from a tournament whose time limit has fallen due."""

from collections.abc import Iterable, Sequence
from math import ceil

from events.entry import Entry, read_entry
from events.event import Event
from events.instant import Instant, later, seconds_between
from events.tournament import Downtime, RoundStarted, TournamentStarted
from games.tournament.commands import GiveBack
from games.tournament.postponing import given_back_until
from games.tournament.state import Round, Tournament
from projections.evidence.timeline import Outage
from service.log.forgiveness import LEAST_SHARE


def owed(down: Iterable[Outage], begun: Instant, limit: Instant, move_seconds: int) -> GiveBack | None:
    """What moves the limit to where it would be if time had stood still in each outage since `begun`."""
    fair, met = limit, []
    for outage in down:
        if (since := max(outage.since, begun)) < min(outage.until, fair):
            lost = seconds_between(since, outage.until)
            fair = max(later(fair, lost), later(outage.until, min(lost, move_seconds * LEAST_SHARE)))
            met.append(Downtime(since, outage.until))
    if not met:
        return None
    return GiveBack(ceil(seconds_between(limit, fair)), Downtime(met[0].since, met[-1].until))


def counted_from(tournament: Tournament, entries: Sequence[Entry], due: Round | None) -> Instant:
    """An outage before this has been given back, or took nothing from the end or the round that is due."""
    number = due.number if due and tournament.ends is None else None
    begun = next(it.at for it in map(read_entry, entries) if _begins(it.event, number))
    if number is None and tournament.starts:
        begun = min(begun, tournament.starts)  # An outage may have held up the start itself.
    return max(begun, given_back_until(tournament) or begun)


def _begins(event: Event, number: int | None) -> bool:
    """That round, or else the tournament."""
    if number is None:
        return isinstance(event, TournamentStarted)
    return isinstance(event, RoundStarted) and event.round == number
