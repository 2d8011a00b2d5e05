"""Starts each round, and concludes the tournament after the last."""

from collections.abc import Sequence

from events.event import Event
from events.tournament import CitedResult, DealOpened, Pairing, RoundStarted, TournamentEnded, Walkover
from games.tournament import round_robin
from games.tournament.commands import StartRound
from games.tournament.refusals import NoRoundDue, ResultsNeeded, RoundsRemain, StreamsNeeded, TournamentOver
from games.tournament.standing import Standing
from games.tournament.standings import standings
from games.tournament.state import Tournament
from games.tournament.versions import system_of

_TWO_SEAT_RANKS = ((1, 2), (2, 1), (1, 1), ())


def has_next_round(tournament: Tournament) -> bool:
    if tournament.status != "playing" or not tournament.draw:
        return False
    enough = len(tournament.active) >= system_of(tournament).fewest_to_go_on
    return enough and len(tournament.rounds) < tournament.draw.rounds


def start_round(tournament: Tournament, command: StartRound) -> list[Event]:
    if not tournament.draw or not has_next_round(tournament):
        raise NoRoundDue
    _require_results([] if tournament.terms.together else tournament.games, command.results)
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
    return [RoundStarted(number, games, None if bye in gone else bye, walkovers, command.results)]


def conclude(tournament: Tournament, results: tuple[CitedResult, ...]) -> list[Event]:
    if tournament.deal_opened:
        raise TournamentOver
    if tournament.status == "open" or has_next_round(tournament):
        raise RoundsRemain
    _require_results(tournament.games, results)
    if tournament.status == "cancelled":
        return [DealOpened(results)]
    winners = tuple(row.player for row in standings(tournament, results) if row.place == 1)
    return [TournamentEnded(winners), DealOpened(results)]


def _seated(
    tournament: Tournament, pairs: Sequence[round_robin.Pair], streams: Sequence[str]
) -> tuple[Pairing, ...]:
    fresh = set(streams[: len(pairs)]) - {game.stream for game in tournament.games}
    if len(fresh) < len(pairs):
        raise StreamsNeeded
    return tuple(Pairing(table, streams[table - 1], pair) for table, pair in enumerate(pairs, 1))


def _require_results(games: Sequence[Pairing], results: Sequence[CitedResult]) -> None:
    if [result.stream for result in results] != [game.stream for game in games]:
        raise ResultsNeeded
    if not all(result.ranks in _TWO_SEAT_RANKS and len(result.scores) == 2 for result in results):
        raise ResultsNeeded
