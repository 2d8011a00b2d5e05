"""Says in a player's words what an event is."""

import re
from collections.abc import Sequence

from events.event import Event
from events.game import (
    DeadlineExtended,
    DisputeRuled,
    GameEnded,
    PlayerSurrendered,
    PlayerTimedOut,
    TilesDrawn,
    TilesMoved,
    TilesPlaced,
    TilesReturned,
    TilesSwapped,
    TurnPassed,
    TurnStarted,
)

_VERBS: dict[type[TilesMoved], str] = {TilesDrawn: "draws", TilesSwapped: "swaps", TilesReturned: "returns"}
_ENDINGS = {
    "out": "the tiles ran out",
    "passes": "nobody played on",
    "turns": "it reached the most turns",
    "surrender": "a player surrendered",
    "timeout": "a player ran out of time",
}


def describe(event: Event) -> str:
    match event:
        case TilesPlaced():
            tiles = ", ".join(f"{tile.letter} on {tile.square}" for tile in event.tiles)
            return f"seat {event.seat} lays {tiles} for {event.score}"
        case TilesMoved():
            tiles = " ".join(event.opened.tiles) if event.opened else f"{event.count} of the tiles"
            return f"seat {event.seat} {_VERBS[type(event)]} {tiles}"
        case TurnStarted():
            return f"turn {event.turn} starts, for seat {event.seat}"
        case TurnPassed():
            return f"seat {event.seat} passes"
        case PlayerSurrendered():
            return f"seat {event.seat} surrenders"
        case PlayerTimedOut():
            return f"seat {event.seat} runs out of time"
        case DeadlineExtended():
            return f"{event.by} moves the deadline to {event.deadline}"
        case GameEnded():
            return f"the game ends, as {_ENDINGS[event.reason]}; {winning(event.winners)}"
        case DisputeRuled():
            ruled = {"stands": "stands", "void": "is void", "changed": f"changes: {winning(event.winners)}"}
            who = f"arbiter {event.arbiter}"
            return f"{who} rules in dispute {event.dispute} that the result {ruled[event.outcome]}"
    return re.sub(r"(?<!^)(?=[A-Z])", " ", type(event).__name__).lower()


def seats(numbers: Sequence[int]) -> str:
    if len(numbers) < 2:
        return f"seat {numbers[0]}" if numbers else "no seat"
    return f"seats {', '.join(map(str, numbers[:-1]))} and {numbers[-1]}"


def winning(winners: Sequence[int]) -> str:
    return f"{seats(winners)} {'share the win' if len(winners) > 1 else 'wins'}"


def sentence(clause: str) -> str:
    return f"{clause[0].upper()}{clause[1:]}."
