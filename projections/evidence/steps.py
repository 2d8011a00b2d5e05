"""Walks a game event by event, and picks out the part that a dispute is about."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from msgspec import Struct

from events.entry import Recorded
from events.event import Event
from events.game import GameEnded, TilesSwapped
from games.evolve import evolve
from games.state import Game

Happening = TypeVar("Happening", bound=Event)


class Step(Struct, Generic[Happening], frozen=True):
    seq: int
    event: Happening
    before: Game  # as the rules saw it when they decided on this event


def disputed(history: Sequence[Recorded], kind: type[Happening], about: int) -> list[Step[Happening]]:
    """The events of this kind in the append that holds event `about`. If it has none, all in the game.

    A dispute about the ending is about the whole game.
    """
    steps = []
    game = seen = evolve(None, history[0].event)
    for recorded in history[1:]:
        if isinstance(recorded.event, kind):
            steps.append(Step(recorded.seq, recorded.event, seen))
        game = evolve(game, recorded.event)
        # Swapped tiles go back only after their replacements are drawn.
        seen = seen if isinstance(recorded.event, TilesSwapped) else game
    if isinstance(history[about - 1].event, GameEnded):
        return steps
    append = append_around(history, about)
    return [step for step in steps if step.seq in append] or steps


def append_around(history: Sequence[Recorded], seq: int) -> range:
    """The `seq` of each event that was stored together with this one."""
    first = max((recorded.seq for recorded in history[: seq - 1] if recorded.last), default=0) + 1
    last = next(recorded.seq for recorded in history[seq - 1 :] if recorded.last)
    return range(first, last + 1)
