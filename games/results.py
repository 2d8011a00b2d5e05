"""The result that counts after any rulings, and the ruling that leads to another."""

from typing import TypeAlias

from events.game import Outcome, Seat
from games.disputes import ending_of
from games.ending import rank
from games.state import Game

Ranks: TypeAlias = tuple[int, ...]  # by seat; a void game has none


def present_ranks(game: Game) -> Ranks:
    return game.rulings[-1].ranks if game.rulings else ending_of(game).ranks


def present_order(game: Game) -> Ranks:
    """In a void game, the order in which it ended."""
    return present_ranks(game) or ending_of(game).ranks


def forfeited_by(game: Game, seat: Seat) -> Ranks:
    """That seat comes last, alone, and the others keep their order."""
    ranks = present_order(game)
    return rank([-len(ranks) - 1 if other == seat else -place for other, place in enumerate(ranks)])


def ruling_for(game: Game, ranks: Ranks) -> tuple[Outcome, Ranks | None]:
    """The outcome that gives these ranks, and the ranks that it has to name."""
    if not ranks:
        return "void", None
    return ("stands", None) if ranks == ending_of(game).ranks else ("changed", ranks)
