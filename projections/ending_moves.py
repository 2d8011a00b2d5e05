"""Finds whether a pass or a swap would end a game, so that a player can be warned."""

from contextlib import suppress
from typing import Literal, TypeAlias

from games import moves
from games.evolve import fold
from games.refusals import Refusal
from games.rulesets import rules_of
from games.state import Game

IdleMove: TypeAlias = Literal["pass", "swap"]


def ending_moves(game: Game) -> tuple[IdleMove, ...]:
    """For the mover. Each is tried by the rules themselves, and one that they refuse ends nothing."""
    seat = game.to_move
    if seat is None:
        return ()
    rules = rules_of(game)
    ending: list[IdleMove] = []
    with suppress(Refusal):
        if rules.finish(fold(moves.pass_turn(game, seat), game)):
            ending.append("pass")
    with suppress(Refusal):
        if rules.finish(fold(moves.swap(game, seat, game.racks[seat][:1]), game)):
            ending.append("swap")
    return tuple(ending)
