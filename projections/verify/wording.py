"""Says in a player's words what an event is."""

import re
from collections.abc import Sequence
from typing import assert_never

from events.event import Event
from events.game import (
    BankUsed,
    DeadlineExtended,
    DisputeOpened,
    DisputeRuled,
    EndReason,
    GameCancelled,
    GameCreated,
    GameEnded,
    GameStarted,
    PlayerJoined,
    PlayerSurrendered,
    PlayerTimedOut,
    StatementAdded,
    TilesDrawn,
    TilesMoved,
    TilesPlaced,
    TilesReturned,
    TilesSwapped,
    TimeGiven,
    TurnPassed,
    TurnStarted,
    WordAllowed,
    is_game_event,
)
from events.instant import HOUR, MINUTE

MOST_NAMED = 20


def describe(event: Event) -> str:
    if not is_game_event(event):
        return _spelled_out(event)
    match event:
        case TilesPlaced():
            tiles = ", ".join(f"{tile.letter} on {tile.square}" for tile in event.tiles)
            return f"seat {event.seat} lays {tiles} for {event.score}"
        case TilesDrawn():
            return _moving(event, "draws")
        case TilesSwapped():
            return _moving(event, "swaps")
        case TilesReturned():
            return _moving(event, "returns")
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
        case BankUsed():
            return f"seat {event.seat} uses {event.seconds} seconds of its bank"
        case TimeGiven():
            return f"{event.role} {event.by} gives seat {event.seat} {event.seconds} seconds"
        case WordAllowed():
            return f"{event.role} {event.by} allows the word {event.word}"
        case GameEnded():
            return f"the game ends, as {_why_ended(event.reason)}; {winning(event.winners)}"
        case DisputeOpened() if event.arbiter is not None:
            return f"arbiter {event.arbiter} opens a case about seat {event.seat}"
        case DisputeRuled():
            who = f"arbiter {event.arbiter}"
            return f"{who} rules in dispute {event.dispute} that the result {_ruling(event)}"
        case (
            GameCreated()
            | PlayerJoined()
            | GameStarted()
            | GameCancelled()
            | DisputeOpened()
            | StatementAdded()
        ):
            return _spelled_out(event)
        case _:
            assert_never(event)


def _spelled_out(event: Event) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", " ", type(event).__name__).lower()


def _moving(moved: TilesMoved, verb: str) -> str:
    tiles = " ".join(moved.opened.tiles) if moved.opened else f"{moved.count} of the tiles"
    return f"seat {moved.seat} {verb} {tiles}"


def _why_ended(reason: EndReason) -> str:
    match reason:
        case "out":
            return "the tiles ran out"
        case "passes":
            return "nobody played on"
        case "turns":
            return "it reached the most turns"
        case "surrender":
            return "a player surrendered"
        case "timeout":
            return "a player ran out of time"
        case _:
            assert_never(reason)


def _ruling(ruled: DisputeRuled) -> str:
    match ruled.outcome:
        case "stands":
            return "stands"
        case "void":
            return "is void"
        case "changed":
            return f"changes: {winning(ruled.winners)}"
        case _:
            assert_never(ruled.outcome)


def seats(numbers: Sequence[int]) -> str:
    if len(numbers) < 2:
        return f"seat {numbers[0]}" if numbers else "no seat"
    return f"seats {', '.join(map(str, numbers[:-1]))} and {numbers[-1]}"


def winning(winners: Sequence[int]) -> str:
    return f"{seats(winners)} {'share the win' if len(winners) > 1 else 'wins'}"


def sentence(clause: str) -> str:
    return f"{clause[0].upper()}{clause[1:]}."


def events(seqs: Sequence[int]) -> str:
    named, more = ", ".join(map(str, seqs[:MOST_NAMED])), len(seqs) - MOST_NAMED
    return f"event{'s' * (len(seqs) > 1)} {named}" + (f" and {more} more" if more > 0 else "")


def short_key(key: str) -> str:
    """As screens show it. It tells a player's keys apart, and proves nothing."""
    return key[:8]


def duration(seconds: float) -> str:
    """In its two largest units."""
    hours, rest = divmod(int(seconds), HOUR)
    minutes, rest = divmod(rest, MINUTE)
    return f"{hours} h {minutes} min" if hours else f"{minutes} min {rest} s" if minutes else f"{rest} s"
