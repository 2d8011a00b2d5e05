"""What a square's bonus is worth on average, while it is hidden.

A bot never sees its game's layout. It lays out a specimen by the public rules, to learn which bonuses
there are, and which of them come one to a cluster.
"""

from collections import Counter, defaultdict
from functools import cache
from typing import TypeAlias

from msgspec import Struct

from events.game import Bonus, Bonuses, Square
from games.deal import NO_ENTROPY, Dice
from games.ruleset import Ruleset
from games.rulesets import ruleset
from games.search.arrays import FACTORS
from games.search.position import Position

Cluster: TypeAlias = tuple[Square, ...]


class _Pattern(Struct, frozen=True):
    specimen: Bonuses
    clusters: dict[Cluster, Bonus]  # one square of each has this bonus
    scattered: Counter[Bonus]  # how many of each other bonus there are


def specimen(rules: Ruleset) -> Bonuses:
    return _pattern(rules.profile.name, rules.profile.version).specimen


def expected_factors(position: Position, visible: Bonuses) -> dict[Square, tuple[float, float]]:
    """The mean letter and word factor of each empty square that has a bonus or may have one."""
    factors = {}
    for square, chances in bonus_chances(position, visible).items():
        letter = sum(chance * (FACTORS[bonus][0] - 1) for bonus, chance in chances.items())
        word = sum(chance * (FACTORS[bonus][1] - 1) for bonus, chance in chances.items())
        factors[square] = 1 + letter, 1 + word
    return factors


def bonus_chances(position: Position, visible: Bonuses) -> dict[Square, dict[Bonus, float]]:
    rules, board = position.rules, position.board
    pattern = _pattern(rules.profile.name, rules.profile.version)
    chances: dict[Square, dict[Bonus, float]] = defaultdict(dict)
    for square in visible.keys() - board.keys():
        chances[square][visible[square]] = 1.0
    for cluster, bonus in pattern.clusters.items():
        if bonus not in map(visible.get, cluster):
            empty = [square for square in cluster if square not in board]
            for square in empty:
                chances[square][bonus] = 1 / len(empty)
    if hidden := pattern.scattered - Counter(visible.values()):
        taken = {*board, *visible, *rules.profile.board.stars}
        plain = {s: 1 - sum(chances[s].values()) for s in rules.grid.squares if s not in taken}
        room = max(sum(plain.values()), hidden.total())
        for square, chance in plain.items():
            chances[square] |= {bonus: chance * count / room for bonus, count in hidden.items()}
    return chances


@cache
def _pattern(name: str, version: int) -> _Pattern:
    rules = ruleset(name, version)
    layout, colours = rules.lay_out(Dice(NO_ENTROPY, (), "specimen")), rules.profile.board.colours
    clusters: dict[Cluster, Bonus] = {}
    for colour in dict.fromkeys(colours.values()):
        patches = _patches(rules, {square for square in colours if colours[square] == colour})
        for bonus in FACTORS:
            if all([*map(layout.get, patch)].count(bonus) == 1 for patch in patches):
                clusters |= dict.fromkeys(patches, bonus)
    return _Pattern(layout, clusters, Counter(layout.values()) - Counter(clusters.values()))


def _patches(rules: Ruleset, squares: set[Square]) -> list[Cluster]:
    """The squares, grouped with those that they share a side with."""
    across, down = rules.grid.across, rules.grid.down
    patches = []
    while squares:
        patch = [min(squares)]
        squares.remove(patch[0])
        for square in patch:
            beside = {way.get(square) for way in (across.before, across.after, down.before, down.after)}
            patch += sorted(squares & beside)
            squares -= beside
        patches.append(tuple(patch))
    return patches
