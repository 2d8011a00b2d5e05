"""Takes a division's final table from its tournament, for the server and the audit alike."""

from events.league import CitedRuling, FinalTable
from games.tournament.standings import standings
from projections.tournament.season import Season


def final_table(stream: str, division: Season) -> FinalTable | None:
    """None while the standings still wait for a game. An open dispute holds nothing up."""
    tournament, results = division.tournament, division.results
    if not tournament.is_over or len(results) < len(tournament.counted_games):
        return None
    games = ((game.stream, division.games[game.stream]) for game in tournament.counted_games)
    rulings = tuple(CitedRuling(game, progress.seq) for game, progress in games if progress.ruling)
    order = tuple(row.player for row in standings(tournament, results))
    return FinalTable(stream, tournament.seq, rulings, order)
