"""Starts each round, and concludes the tournament after the last."""

from collections.abc import Sequence

from events.event import Event
from events.formats import SIGNED_FORMAT
from events.instant import Instant, later
from events.tournament import CitedResult, DealOpened, Pairing, RoundStarted, TournamentEnded, Walkover
from games.tournament import late_entry, round_robin
from games.tournament.commands import StartRound
from games.tournament.refusals import NoRoundDue, ResultsNeeded, RoundsRemain, StreamsNeeded, TournamentOver
from games.tournament.standing import Standing
from games.tournament.standings import standings, winners
from games.tournament.state import Tournament
from games.tournament.versions import system_of

_TWO_SEAT_RANKS = ((1, 2), (2, 1), (1, 1), ())


def has_next_round(tournament: Tournament, now: Instant | None = None) -> bool:
    """Without `now`, the tournament's end time is taken not to have come."""
    ends = tournament.ends
    if tournament.status != "playing" or not tournament.draw or (now and ends and now >= ends):
        return False
    enough = len(tournament.active) >= system_of(tournament).fewest_to_go_on
    remains = len(tournament.rounds) < tournament.draw.rounds or bool(late_entry.owed_pairs(tournament))
    return enough and remains


def waits_for_results(tournament: Tournament) -> bool:
    """Whether the next round does. The extra rounds for a late entrant do not."""
    planned = tournament.draw.rounds if tournament.draw else 0
    return not tournament.terms.together and len(tournament.rounds) < planned


def start_round(tournament: Tournament, command: StartRound, now: Instant | None = None) -> list[Event]:
    if not tournament.draw or not has_next_round(tournament, now):
        raise NoRoundDue
    earlier = tournament.counted_games if waits_for_results(tournament) else []
    _require_results(tournament, earlier, command.results)
    number, gone = len(tournament.rounds) + 1, tournament.left

    def field() -> list[Standing]:
        return [row for row in standings(tournament, command.results) if row.player not in gone]

    pairs, bye = system_of(tournament).pair(tournament, field, tournament.draw.seed)
    games = _seated(tournament, [pair for pair in pairs if not gone.keys() & pair], command.streams)
    walkovers = tuple(
        Walkover(winner, absent)
        for pair in pairs
        for winner, absent in (pair, pair[::-1])
        if absent in gone and winner not in gone
    )
    until = _until(tournament, now)
    return [RoundStarted(number, games, None if bye in gone else bye, walkovers, command.results, until)]


def conclude(
    tournament: Tournament,
    results: tuple[CitedResult, ...],
    now: Instant | None = None,
    *,
    games_run_on: bool = False,
) -> list[Event]:
    """The deals of games that run on come from the secret, so it stays sealed until they end."""
    if tournament.deal_opened or (games_run_on and tournament.is_over):
        raise TournamentOver
    if tournament.status == "open" or has_next_round(tournament, now):
        raise RoundsRemain
    _require_results(tournament, tournament.counted_games, results)
    if tournament.is_over:
        return [DealOpened(results)]
    table = standings(tournament, results)
    firsts = tuple(row.player for row in table if row.place == 1)
    named = winners(tournament, table) if tournament.terms.format >= SIGNED_FORMAT else firsts
    if games_run_on and (tournament.decided or tournament.disqualified):
        return [TournamentEnded(named, results)]
    return [TournamentEnded(named), DealOpened(results)]


def _until(tournament: Tournament, now: Instant | None) -> Instant | None:
    seconds = tournament.terms.round_seconds
    times = tournament.ends, later(now, seconds) if now and seconds else None
    return min(filter(None, times), default=None)


def _seated(
    tournament: Tournament, pairs: Sequence[round_robin.Pair], streams: Sequence[str]
) -> tuple[Pairing, ...]:
    fresh = set(streams[: len(pairs)]) - {game.stream for game in tournament.games}
    if len(fresh) < len(pairs):
        raise StreamsNeeded
    return tuple(Pairing(table, streams[table - 1], pair) for table, pair in enumerate(pairs, 1))


def _require_results(
    tournament: Tournament, games: Sequence[Pairing], results: Sequence[CitedResult]
) -> None:
    if [result.stream for result in results] != [game.stream for game in games]:
        raise ResultsNeeded
    if not all(result.ranks in _TWO_SEAT_RANKS and len(result.scores) == 2 for result in results):
        raise ResultsNeeded
    for result in results:
        decision = tournament.decided.get(result.stream)
        # Only a later event, which must be a ruling, can replace what the tournament has decided.
        if decision and result != decision.result and result.seq <= decision.result.seq:
            raise ResultsNeeded
        if result.forfeit and not (tournament.terms.forfeit_spread and len(set(result.ranks)) == 2):
            raise ResultsNeeded
