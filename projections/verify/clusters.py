"""What a board's colours give away about its hidden bonuses: each cluster holds one of its colour's kind."""

from collections import Counter
from collections.abc import Collection

from msgspec import Struct

from events.game import Bonus, Bonuses, Square
from games.grid import Board, Grid


class Cluster(Struct, frozen=True):
    squares: frozenset[Square]
    bonus: Bonus


def clusters_of(board: Board, grid: Grid, any_layout: Bonuses) -> list[Cluster]:
    """The patches of one colour, each with the bonus that this colour carries."""
    steps = grid.across.before, grid.across.after, grid.down.before, grid.down.after
    clusters, left = [], dict(board.colours)
    while left:
        start, colour = left.popitem()
        patch = [start]
        for square in patch:
            for neighbour in (step[square] for step in steps if square in step):
                if left.get(neighbour) == colour:
                    patch.append(neighbour)
                    del left[neighbour]
        carried = Counter(bonus for square, bonus in any_layout.items() if board.colours[square] == colour)
        clusters.append(Cluster(frozenset(patch), carried.most_common(1)[0][0]))
    return clusters


def objection(
    clusters: Collection[Cluster], stars: Collection[Square], known: Bonuses, covered: Collection[Square]
) -> str | None:
    """Why no layout has the `known` bonuses and no others under the `covered` squares, if none has."""
    coloured = {cluster.bonus for cluster in clusters}
    for cluster in clusters:
        inside = {square: known[square] for square in sorted(cluster.squares & known.keys())}
        for square, bonus in inside.items():
            if bonus != cluster.bonus and (bonus in coloured or square in stars):
                return f"{square} cannot hold the bonus {bonus}"
        own = [square for square, bonus in inside.items() if bonus == cluster.bonus]
        if len(own) > 1:
            return f"{own[0]} and {own[1]} are in one cluster, which has one bonus"
        if not own and all(square in covered for square in cluster.squares):
            return f"the cluster of {min(cluster.squares)} is covered, and its bonus was never found"
    return None
