"""Ratings as they were at any size of the ledger, from games and rulings that are all in memory."""

from bisect import bisect_left

from msgspec.structs import replace

from events.event import PlayerId
from projections.players.ratings import RatedGame, Rating, Skill, Step, fold, shown


class Timeline:
    """Fill it with one ruleset's games and rulings, in any order, and then ask."""

    def __init__(self) -> None:
        self.games: list[RatedGame] = []  # with the ranks of their endings
        self.rulings: list[tuple[int, str, tuple[int, ...]]] = []  # the index, the game and its new ranks
        self._steps: dict[PlayerId, list[Step]] = {}
        self._ruled: int | None = None

    def steps(self, player: PlayerId, size: int) -> list[Step]:
        steps = self._folded(size).get(player, [])
        return steps[: bisect_left(steps, size, key=lambda step: step.game.position)]

    def rating(self, player: PlayerId, size: int) -> Rating:
        steps = self.steps(player, size)
        return shown(steps[-1].after if steps else Skill())

    def players(self, size: int) -> set[PlayerId]:
        return {player for player, steps in self._folded(size).items() if steps[0].game.position < size}

    def _folded(self, size: int) -> dict[PlayerId, list[Step]]:
        """Later games change no earlier step, so only a ruling calls for another fold."""
        rulings = [ruling for ruling in self.rulings if ruling[0] < size]
        if self._ruled != len(rulings):
            ranks = {game: ranks for _, game, ranks in sorted(rulings)}
            games = [replace(game, ranks=ranks.get(game.id, game.ranks)) for game in self.games]
            self._ruled, self._steps = len(rulings), {}
            for step in fold(sorted(games, key=lambda game: game.position), {}):
                self._steps.setdefault(step.player, []).append(step)
        return self._steps
