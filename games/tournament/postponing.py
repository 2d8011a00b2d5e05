"""Moves a tournament's time limits later: at an organiser's word, or to give back an outage."""

from math import ceil

from events.event import Event
from events.formats import SIGNED_FORMAT
from events.instant import DAY, MINUTE, Instant, is_instant, seconds_between
from events.tournament import DecisionsPostponed, Downtime
from games.banks import AlreadyGiven
from games.refusals import NotDue, require_format, require_within
from games.tournament.commands import GiveBack, Postpone
from games.tournament.entries import require_not_over
from games.tournament.refusals import LimitPassed, NoTimeLimit, PostponedEnough, TournamentOver, WrongOutage
from games.tournament.state import Round, Tournament

LONGEST_POSTPONEMENT = 90 * DAY
MOST_POSTPONEMENTS = 10  # by organisers


def postpone(tournament: Tournament, command: Postpone, now: Instant) -> list[Event]:
    require_format("Postponing", tournament.terms.format, SIGNED_FORMAT)
    earlier = [it for it in tournament.postponements if it.by is not None]
    if command.request and any(it.request == command.request for it in earlier):
        raise AlreadyGiven
    require_not_over(tournament)
    if (limit := tournament.time_limit) is None:
        raise NoTimeLimit
    if now >= limit:
        raise LimitPassed
    if len(earlier) >= MOST_POSTPONEMENTS:
        raise PostponedEnough(most=MOST_POSTPONEMENTS)
    require_within("The seconds of a postponement", command.seconds, MINUTE, LONGEST_POSTPONEMENT)
    rounds = tuple(played.number for played in under_way(tournament, now))
    return [DecisionsPostponed(command.seconds, command.by, rounds, request=command.request)]


def give_back(tournament: Tournament, command: GiveBack, now: Instant) -> list[Event]:
    """Only the server knows when it was down. The time to notice its return at most doubles what was lost."""
    if tournament.status == "ended" or tournament.deal_opened:
        raise TournamentOver
    down = command.down
    if tournament.draw is None or not _is_new(tournament, down, now):
        raise WrongOutage
    rounds = under_way(tournament, down.since)
    limits = tournament.ends, *(played.until for played in rounds)
    if not any(limit and down.since < limit <= now for limit in limits):
        raise NotDue
    most = ceil(2 * seconds_between(down.since, down.until))
    require_within("The seconds given back", command.seconds, 1, most)
    return [DecisionsPostponed(command.seconds, None, tuple(played.number for played in rounds), down)]


def under_way(tournament: Tournament, at: Instant) -> list[Round]:
    """The rounds that had time left then, unless time has decided them or the next has their results."""
    planned = tournament.draw.rounds if tournament.draw and not tournament.terms.together else 0
    on_time = {game for game, decision in tournament.decided.items() if decision.leaver is None}
    return [
        played
        for played in tournament.rounds
        if played.until and at < played.until and played.number >= min(planned, len(tournament.rounds))
        if on_time.isdisjoint(game.stream for game in played.games)
    ]


def given_back_until(tournament: Tournament) -> Instant | None:
    return max((it.down.until for it in tournament.postponements if it.down), default=None)


def _is_new(tournament: Tournament, down: Downtime, now: Instant) -> bool:
    given = given_back_until(tournament) or down.since
    return is_instant(down.since) and is_instant(down.until) and given <= down.since < down.until <= now
