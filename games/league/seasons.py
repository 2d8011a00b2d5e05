"""Founds a league, and decides when each season starts and who plays where."""

from collections.abc import Sequence

from events.canonical import is_hash
from events.event import Event, PlayerId
from events.formats import SIGNED_FORMAT
from events.instant import DAY, HOUR, Instant, is_instant, later, seconds_between
from events.league import LeagueCreated, Lineup, SeasonPutOff, SeasonRescheduled, SeasonStarted, SignUpOpened
from games import seats
from games.evolve import fold
from games.league import divisions
from games.league.commands import Found, Reschedule, StartSeason
from games.league.ladder import next_divisions
from games.league.refusals import SeasonUnfinished, TooFewMembers
from games.league.state import Coming, League
from games.refusals import NotDue, require_format, require_within
from games.tournament.organisers import co_organisers
from games.tournament.organising import game_terms, require_start
from games.tournament.refusals import AlreadyArranged, BadEndTime, StreamsNeeded
from games.tournament.terms import MOST_FORFEIT_SPREAD

RULES = 1
MOST_CYCLES = 2
LARGEST_DIVISION = 32  # with one cycle. The last can be half as large again, and still fit a round robin.
SHORTEST_SEASON = HOUR
LONGEST_SECONDS = 366 * DAY  # of a season, and of a break


def found(command: Found, now: Instant) -> list[Event]:
    require_format("A league", command.games.format, SIGNED_FORMAT)
    require_within("The number of cycles", command.cycles, 1, MOST_CYCLES)
    require_within("The size of a division", command.division_size, 2, LARGEST_DIVISION // command.cycles)
    require_within("The number promoted", command.promoted, 0, command.division_size // 2)
    require_within("The spread for a forfeit", command.forfeit_spread, 0, MOST_FORFEIT_SPREAD)
    require_within("The seconds in a season", command.season_seconds, SHORTEST_SEASON, LONGEST_SECONDS)
    require_within("The seconds between seasons", command.break_seconds, 0, LONGEST_SECONDS)
    require_start(command.starts, now)
    # Terms that a game would refuse are refused now, and not when the first season starts.
    game = fold(seats.create(command.games, now)).terms
    created = LeagueCreated(
        rules=RULES,
        format=game.format,
        name=command.name,
        description=command.description,
        organiser=game.creator,
        co_organisers=co_organisers(game.creator, command.co_organisers),
        invitation_only=command.invitation_only,
        games=game_terms(game),
        cycles=command.cycles,
        forfeit_spread=command.forfeit_spread,
        division_size=command.division_size,
        promoted=command.promoted,
        season_seconds=command.season_seconds,
        break_seconds=command.break_seconds,
        opened=game.opened,
    )
    return [created, _sign_up(created, 1, command.starts, command.commitments)]


def reschedule(coming: Coming, command: Reschedule, now: Instant) -> list[Event]:
    starts, ends = command.starts, command.ends
    if (starts, ends) == (coming.starts, coming.ends):
        raise AlreadyArranged
    require_start(starts, now)
    if not is_instant(ends) or ends <= starts:
        raise BadEndTime(ends=ends)
    length = int(seconds_between(starts, ends))
    require_within("The seconds in a season", length, SHORTEST_SEASON, LONGEST_SECONDS)
    return [SeasonRescheduled(starts, ends, command.by)]


def start(league: League, coming: Coming, command: StartSeason, now: Instant) -> list[Event]:
    """A season that an organiser starts by hand keeps its length, and one that starts by itself its end."""
    terms = league.terms
    if command.by is None:
        if coming.starts is None or coming.ends is None or now < coming.starts:
            raise NotDue
        if must_be_put_off(coming, now):
            return [SeasonPutOff(coming.number)]
        ends = coming.ends
    elif len(coming.members) < 2:
        raise TooFewMembers
    else:
        ends = later(now, _length(coming) or terms.season_seconds)
    _require_tables(league, command)
    formed = next_divisions(league, coming, command.tables)
    lineups, words = _lineups(league, formed, command), command.words
    changed = None if words == league.dictionary.hash else words
    started = SeasonStarted(coming.number, command.by, ends, command.tables, lineups, changed)
    return [
        started,
        _sign_up(terms, coming.number + 1, later(ends, terms.break_seconds), command.commitments),
    ]


def must_be_put_off(coming: Coming, now: Instant) -> bool:
    """For too few members, or since an outage or the season before has taken over half of its time."""
    is_late = coming.starts is not None and seconds_between(coming.starts, now) > _length(coming) / 2
    return len(coming.members) < 2 or is_late


def _length(coming: Coming) -> int:
    return int(seconds_between(coming.starts, coming.ends)) if coming.starts and coming.ends else 0


def _sign_up(terms: LeagueCreated, season: int, starts: Instant, given: tuple[str, ...]) -> SignUpOpened:
    hashes = divisions.commitments(terms.opened.secret, season) if terms.opened else given
    most = divisions.MOST_DIVISIONS
    require_within("The number of commitments", len(set(filter(is_hash, hashes))), most, most)
    return SignUpOpened(season, starts, later(starts, terms.season_seconds), hashes[:most])


def _require_tables(league: League, command: StartSeason) -> None:
    played = league.latest.divisions if league.latest else ()
    cited = [(table.stream, sorted(table.order)) for table in command.tables]
    if cited != [(division.stream, sorted(division.players)) for division in played]:
        raise SeasonUnfinished
    if any(
        table.order[len(table.order) - len(table.sent_away) :] != table.sent_away for table in command.tables
    ):
        raise SeasonUnfinished


def _lineups(
    league: League, formed: Sequence[Sequence[PlayerId]], command: StartSeason
) -> tuple[Lineup, ...]:
    used = {division.stream for season in league.seasons for division in season.divisions}
    if len(set(command.streams[: len(formed)]) - used) < len(formed):
        raise StreamsNeeded
    return tuple(
        Lineup(stream, tuple(players)) for stream, players in zip(command.streams, formed, strict=False)
    )
