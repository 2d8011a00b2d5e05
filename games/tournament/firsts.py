"""Shares out first moves evenly. With balanced firsts, whoever has seat 0 begins."""

from collections import Counter
from collections.abc import Iterable, Sequence

from events.event import PlayerId
from games.tournament.round_robin import Pair
from games.tournament.state import Round


def surplus(earlier: Iterable[Round]) -> Counter[PlayerId]:
    """For each player, the games that they began less those that they did not."""
    found: Counter[PlayerId] = Counter()
    for played in earlier:
        for game in played.games:
            found[game.players[0]] += 1
            found[game.players[1]] -= 1
    return found


def evened(pairs: Iterable[Pair], earlier: Sequence[Round]) -> list[Pair]:
    """The lesser surplus begins. Between equals, whoever began a game longer ago, or else the first named."""
    ahead = surplus(earlier)
    last_began = {game.players[0]: played.number for played in earlier for game in played.games}

    def claim(player: PlayerId) -> tuple[int, int]:
        return ahead[player], last_began.get(player, 0)

    return [(one, other) if claim(one) <= claim(other) else (other, one) for one, other in pairs]
