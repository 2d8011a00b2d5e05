"""Takes a division's final table from its tournament, for the server and the audit alike."""

from events.league import CitedRuling, FinalTable
from games.tournament.standings import SENT_AWAY, standings
from projections.tournament.season import Season


def final_table(stream: str, division: Season) -> FinalTable | None:
    """None while the standings still wait for a game. An open dispute holds nothing up."""
    tournament = division.tournament
    is_final = tournament.is_over and len(division.results) == len(tournament.counted_games)
    return table_so_far(stream, division) if is_final else None


def table_so_far(stream: str, division: Season) -> FinalTable:
    tournament = division.tournament
    games = ((game.stream, division.games.get(game.stream)) for game in tournament.counted_games)
    rulings = tuple(
        CitedRuling(game, progress.seq) for game, progress in games if progress and progress.ruling
    )
    order = tuple(row.player for row in standings(tournament, division.results))
    sent_away = tuple(player for player in order if tournament.left.get(player) in SENT_AWAY)
    return FinalTable(stream, tournament.seq, rulings, order, sent_away)
