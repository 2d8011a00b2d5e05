"""Says which events are something that a player did, for every account of a game's turns."""

from typing import Literal, TypeAlias, assert_never

from events.event import Event
from events.game import (
    BankUsed,
    DeadlineExtended,
    DisputeOpened,
    DisputeRuled,
    GameCancelled,
    GameCreated,
    GameEnded,
    GameStarted,
    MoveEvent,
    PlayerJoined,
    PlayerSurrendered,
    PlayerTimedOut,
    StatementAdded,
    TilesDrawn,
    TilesPlaced,
    TilesReturned,
    TilesSwapped,
    TimeGiven,
    TurnPassed,
    TurnStarted,
    WordAllowed,
    is_game_event,
)

DeedEvent: TypeAlias = MoveEvent | PlayerSurrendered | PlayerTimedOut


def as_deed(event: Event) -> DeedEvent | None:
    if not is_game_event(event):
        return None
    match event:
        case TilesPlaced() | TilesSwapped() | TurnPassed() | PlayerSurrendered() | PlayerTimedOut():
            return event
        case (
            TurnStarted()
            | TilesDrawn()
            | TilesReturned()
            | GameCreated()
            | PlayerJoined()
            | GameStarted()
            | DeadlineExtended()
            | GameEnded()
            | BankUsed()
            | TimeGiven()
            | WordAllowed()
            | GameCancelled()
            | DisputeOpened()
            | StatementAdded()
            | DisputeRuled()
        ):
            return None
        case _:
            assert_never(event)


def as_move(event: Event) -> MoveEvent | None:
    """A deed that uses up a turn, and leaves its player in the game."""
    match deed := as_deed(event):
        case TilesPlaced() | TilesSwapped() | TurnPassed():
            return deed
        case PlayerSurrendered() | PlayerTimedOut() | None:
            return None
        case _:
            assert_never(deed)


def name_of_move(move: MoveEvent) -> Literal["place", "swap", "pass"]:
    match move:
        case TilesPlaced():
            return "place"
        case TilesSwapped():
            return "swap"
        case TurnPassed():
            return "pass"
        case _:
            assert_never(move)
