"""A game as a list of what its players did, each score with its working."""

from collections.abc import Iterable
from typing import Literal, TypeAlias, assert_never

from msgspec import Struct

from events.entry import Recorded
from events.game import (
    Bonuses,
    Direction,
    LaidTile,
    PlayerSurrendered,
    PlayerTimedOut,
    Seat,
    Square,
    TilesPlaced,
    TilesSwapped,
    TurnPassed,
)
from events.instant import Instant
from games.evolve import evolve
from games.rulesets import rules_of
from games.state import Game
from projections.deeds import DeedEvent, as_deed, name_of_move

Deed: TypeAlias = Literal["place", "swap", "pass", "surrender", "timeout"]


class WorkedWord(Struct, frozen=True):
    word: str
    square: Square
    direction: Direction
    score: int
    working: str


class Play(Struct, frozen=True):
    tiles: tuple[LaidTile, ...]
    words: list[WorkedWord]
    bonuses: Bonuses
    full_rack: int
    score: int


class Turn(Struct, kw_only=True):
    seq: int  # of the deed itself
    last_seq: int  # of its append's last event: the view there shows all that followed from it
    at: Instant
    turn: int
    seat: Seat
    type: Deed
    play: Play | None
    swapped: int
    scores: tuple[int, ...]  # after it, and before any adjustment at the end


def worked(before: Game, placed: TilesPlaced) -> Play:
    rules = rules_of(before)
    words = [
        WorkedWord(word.word, word.square, word.direction, word.score, rules.working(before, placed, word))
        for word in placed.words
    ]
    return Play(placed.tiles, words, placed.bonuses, placed.full_rack, placed.score)


def turns(history: Iterable[Recorded]) -> list[Turn]:
    """All of it is public."""
    found: list[Turn] = []
    game: Game | None = None
    in_turn = False
    for recorded in history:
        before, game = game, evolve(game, recorded.event)
        if before and (event := as_deed(recorded.event)):
            in_turn = True
            found.append(
                Turn(
                    seq=recorded.seq,
                    last_seq=recorded.seq,
                    at=recorded.at,
                    turn=game.turn,
                    seat=event.seat,
                    type=_name_of(event),
                    play=worked(before, event) if isinstance(event, TilesPlaced) else None,
                    swapped=event.count if isinstance(event, TilesSwapped) else 0,
                    scores=game.scores,
                )
            )
        if in_turn and recorded.last:
            found[-1].last_seq, in_turn = recorded.seq, False
    return found


def _name_of(deed: DeedEvent) -> Deed:
    match deed:
        case TilesPlaced() | TilesSwapped() | TurnPassed():
            return name_of_move(deed)
        case PlayerSurrendered():
            return "surrender"
        case PlayerTimedOut():
            return "timeout"
        case _:
            assert_never(deed)
