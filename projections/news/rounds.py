"""Tells each entrant of their part in the rounds that have just started."""

from collections import defaultdict
from collections.abc import Sequence

from events.event import PlayerId
from games.tournament import late_entry
from games.tournament.state import Round, Tournament
from projections.news.items import NewsItem
from projections.news.telling import Teller
from projections.notices import Addressed


def more_start_at_once(tournament: Tournament) -> bool:
    """Whether the next round belongs in one notice with the latest."""
    started, planned = len(tournament.rounds), _planned(tournament)
    if started > planned:
        return bool(late_entry.owed_pairs(tournament))
    return tournament.terms.together and started < planned


def round_notices(teller: Teller, tournament: Tournament, rounds: Sequence[Round]) -> list[Addressed]:
    """A league has already told a division's members of its start, and of whom they play."""
    is_first = rounds[0].number == 1
    is_start = is_first and not tournament.terms.league
    if is_first and not is_start and tournament.terms.together:
        return []
    paired: NewsItem = "started_paired" if is_start else "paired"
    if rounds[0].number > _planned(tournament):
        paired = "extra_rounds"
    elif len(rounds) > 1:
        paired = "started_together"
    told: dict[PlayerId, list[Addressed]] = {}
    for played in rounds:
        if played.bye:
            bye: NewsItem = "started_bye" if is_start else "bye"
            told[played.bye] = teller.tell([played.bye], bye, round=played.number)
        for it in played.walkovers:
            told[it.winner] = teller.tell([it.winner], "walkover", round=played.number, people=(it.absent,))
    for player, others in opponents_in(rounds).items():
        told[player] = teller.tell([player], paired, round=rounds[0].number, people=others)
    return [notice for player in tournament.active for notice in told.get(player, ())]


def opponents_in(rounds: Sequence[Round]) -> dict[PlayerId, tuple[PlayerId, ...]]:
    """Each player's, once each, in the order of the rounds."""
    opponents: defaultdict[PlayerId, list[PlayerId]] = defaultdict(list)
    for first, second in (game.players for played in rounds for game in played.games):
        opponents[first].append(second)
        opponents[second].append(first)
    return {player: tuple(dict.fromkeys(others)) for player, others in opponents.items()}


def _planned(tournament: Tournament) -> int:
    return tournament.draw.rounds if tournament.draw else 0
