"""Pairs a Swiss round as the cheapest perfect matching of its players."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from games.deal import Dice
from games.tournament import firsts
from games.tournament.round_robin import Paired
from games.tournament.standing import Standing
from games.tournament.state import Round

MOST_PLAYERS = 256
MOST_ROUNDS = 30

# Within the limits above, one unit of each cost outweighs all that a round can hold of those below it.
REPEAT = 2**104  # for each time that the two have met
FURTHER_BYE = 2**96  # for each bye that the player has had
HIGH_BYE = 2**88  # for each player who stands lower
GAP = 2**64  # times the square of the difference in half wins
# Each possible pair also draws a lot. That leaves one cheapest matching, which any correct solver finds,
# but for a chance under 2**-40 (the isolation lemma: 2**15 pairs, 2**56 lots).
LOT_BYTES = 7
# With balanced firsts, the costs above are multiplied to make room for one more between them and the lots.
ROOM = 2**10
ALIKE = 2**64  # for each step by which the two players' surpluses of first moves are less than WIDEST apart
WIDEST = 7
_CEILING = 2**120  # above any cost, and well inside the solver's 128 bits


def length(players: int) -> int:
    """Enough rounds to leave at most one player who has won every game."""
    return max(players - 1, 0).bit_length()


def pair(field: Sequence[Standing], earlier: Sequence[Round], seed: str, *, balanced: bool = False) -> Paired:
    """`field` is those still in, as they stand. The pairs come in the same order."""
    players = [standing.player for standing in field]
    pairs, bye = [], None
    for higher, lower in _cheapest(
        costs(field, earlier, seed, balanced=balanced), len(field) + len(field) % 2
    ):
        if lower == len(field):
            bye = players[higher]
        else:
            pairs.append((players[higher], players[lower]))
    return firsts.evened(pairs, earlier) if balanced else pairs, bye


def costs(
    field: Sequence[Standing], earlier: Sequence[Round], seed: str, *, balanced: bool = False
) -> dict[tuple[int, int], int]:
    """For every two positions in the field. In an odd field, the position after the last is the bye."""
    met = Counter(frozenset(game.players) for played in earlier for game in played.games)
    dice = Dice(seed, (), f"round {len(earlier) + 1}")
    ahead, found = firsts.surplus(earlier), {}
    for higher, lower in combinations(range(len(field) + len(field) % 2), 2):
        one = field[higher]
        if lower == len(field):
            cost = one.byes * FURTHER_BYE + (lower - 1 - higher) * HIGH_BYE
            apart = 0
        else:
            other = field[lower]
            cost = met[frozenset((one.player, other.player))] * REPEAT
            cost += (one.half_wins - other.half_wins) ** 2 * GAP
            apart = abs(ahead[one.player] - ahead[other.player])
        if balanced:
            cost = cost * ROOM + max(WIDEST - apart, 0) * ALIKE
        found[higher, lower] = cost + int.from_bytes(dice.block()[:LOT_BYTES], "big")
    return found


def _cheapest(cost_of: dict[tuple[int, int], int], size: int) -> list[tuple[int, int]]:
    import rustworkx  # Most servers and commands never pair a Swiss, and need not load it.

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(size))
    graph.add_edges_from([(*ends, _CEILING - cost) for ends, cost in cost_of.items()])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(ends), max(ends)) for ends in matching)
