"""Pairs a round robin by the circle method."""

from collections.abc import Sequence
from typing import TypeAlias

from events.event import PlayerId

Pair: TypeAlias = tuple[PlayerId, PlayerId]
Paired: TypeAlias = tuple[list[Pair], PlayerId | None]  # the pairs, and whoever has the bye


def length(players: int) -> int:
    return players if players % 2 else max(players - 1, 0)


def pair(order: Sequence[PlayerId], number: int) -> Paired:
    """An odd number stand in a circle and face each other across it, which leaves one over.

    That one meets the player who stands outside, or else has the bye. Each round turns the circle by one.
    """
    size, turn = length(len(order)), number - 1
    across = [(order[(turn + step) % size], order[(turn - step) % size]) for step in range(1, size // 2 + 1)]
    if size == len(order):
        return across, order[turn]
    return [(order[turn], order[-1]), *across], None


def pair_in_cycles(order: Sequence[PlayerId], number: int, *, balanced: bool) -> Paired:
    """Each cycle repeats the rounds of the one before, with the seats changed over.

    To balance, every other pair across the circle changes seats, and so does the outside pair in every
    other round. Then each player has seat 0 by turns.
    """
    cycle, turn = divmod(number - 1, length(len(order)))
    pairs, bye = pair(order, turn + 1)
    steps = range(1, len(pairs) + 1) if bye else (turn + 1, *range(1, len(pairs)))
    changes = (cycle + (step + 1 if balanced else 0) for step in steps)
    return [it[::-1] if change % 2 else it for it, change in zip(pairs, changes, strict=True)], bye
