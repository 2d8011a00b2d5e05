"""Folds results into ratings. The server's read model and the audit both come here."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from msgspec import Meta, Struct

from events.event import PlayerId
from events.formats import FIRST_FORMAT
from events.instant import Instant
from projections.players.plackett_luce import MU, SIGMA, Belief, rate
from projections.players.shared_places import rate_shared

ESTABLISHED_AFTER = 10  # games
FIRST_RATING = 1500
POINTS_A_MU = 30  # so that a gap between settled ratings means about what it does in Elo's system


class Skill(Struct, frozen=True, gc=False):
    """What is believed of one player at one ruleset. By default, of a newcomer."""

    mu: float = MU
    sigma: float = SIGMA
    games: int = 0

    @property
    def points(self) -> float:
        return FIRST_RATING + POINTS_A_MU * (self.mu - MU)

    @property
    def deviation(self) -> float:
        return POINTS_A_MU * self.sigma

    @property
    def provisional(self) -> bool:
        return self.games < ESTABLISHED_AFTER


class RatedGame(Struct, frozen=True, gc=False):
    position: int  # of its ending in the ledger
    id: str
    ended: Instant
    players: tuple[PlayerId, ...]
    ranks: tuple[int, ...]  # empty when void
    format: int = FIRST_FORMAT

    @property
    def shares_places(self) -> bool:
        """Whether it has ties that are rated by the rule of format 2. A draw of two keeps its numbers."""
        return self.format > FIRST_FORMAT and len(self.ranks) > max(2, len(set(self.ranks)))


class Step(Struct, frozen=True, gc=False):
    """What one game did to one player."""

    game: RatedGame
    player: PlayerId
    before: Skill
    after: Skill

    @property
    def change(self) -> int:
        return round(self.after.points) - round(self.before.points)


class Rating(Struct, frozen=True):
    rating: int
    deviation: Annotated[int, Meta(description="The standard deviation of the estimate")]
    games: int
    provisional: bool


def shown(skill: Skill) -> Rating:
    return Rating(round(skill.points), round(skill.deviation), skill.games, skill.provisional)


def fold(games: Iterable[RatedGame], skills: dict[PlayerId, Skill]) -> Iterator[Step]:
    """Rate one ruleset's games, given in ledger order. `skills` is kept up to date as the steps are taken."""
    for game in games:
        if not game.ranks:
            continue
        before = [skills.get(player, Skill()) for player in game.players]
        update = rate_shared if game.shares_places else rate
        rated = update([Belief(skill.mu, skill.sigma) for skill in before], game.ranks)
        for player, old, new in zip(game.players, before, rated, strict=True):
            skills[player] = Skill(new.mu, new.sigma, old.games + 1)
            yield Step(game, player, old, skills[player])
