"""What a game's public events say about how it came out, for ratings, profiles and notices."""

import logging
from collections.abc import Iterable, Sequence
from typing import Literal, assert_never

from msgspec import Struct

from events.entry import Recorded, UnreadableEvent, read_entry
from events.event import Event, PlayerId
from events.game import (
    BankUsed,
    DeadlineExtended,
    DisputeOpened,
    DisputeRuled,
    GameCancelled,
    GameCreated,
    GameEnded,
    GameStarted,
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
from events.instant import Instant
from events.store.by_type import entries_of_types
from events.store.database import Database
from projections.follow import Logged

# All that `finished` reads, apart from the moves. Only these are fetched for it.
OUTLINE: tuple[type[Event], ...] = (GameCreated, PlayerJoined, GameEnded, DisputeRuled)

log = logging.getLogger(__name__)


class Finished(Struct, frozen=True):
    id: str
    terms: GameCreated
    players: tuple[PlayerId, ...]
    moves: tuple[Recorded, ...]
    ended: Instant
    ending: GameEnded
    ending_seq: int
    rankings: tuple[tuple[int, ...], ...]  # the game's own, then each ruling's

    @property
    def ranks(self) -> tuple[int, ...]:
        """Those that stand, by seat. A void game has none."""
        return self.rankings[-1]

    @property
    def is_rated(self) -> bool:
        """No ruling changes this."""
        return self.terms.rated and not self.ending.unrated


def finished(stream: str, history: Iterable[Recorded]) -> Finished | None:
    """None unless these are the events of a game that was played to its end."""
    terms, ending = None, None
    players, moves, rankings = [], [], []
    for recorded in history:
        if not is_game_event(event := recorded.event):
            continue
        match event:
            case TilesPlaced() | TilesSwapped() | TurnPassed():
                moves.append(recorded)
            case GameCreated():
                terms = event
            case PlayerJoined():
                players.append(event.player)
            case GameEnded():
                ending, ended, seq = event, recorded.at, recorded.seq
                rankings.append(event.ranks)
            case DisputeRuled():
                rankings.append(event.ranks)
            case (
                TurnStarted()
                | TilesDrawn()
                | TilesReturned()
                | GameStarted()
                | PlayerSurrendered()
                | PlayerTimedOut()
                | DeadlineExtended()
                | BankUsed()
                | TimeGiven()
                | WordAllowed()
                | GameCancelled()
                | DisputeOpened()
                | StatementAdded()
            ):
                pass
            case _:
                assert_never(event)
    if terms is None or ending is None:
        return None
    return Finished(stream, terms, tuple(players), tuple(moves), ended, ending, seq, tuple(rankings))


def outcome(place: int, rival: int) -> Literal["won", "drawn", "lost"]:
    return "drawn" if place == rival else "won" if place < rival else "lost"


def best_rival(ranks: Sequence[int], seat: int) -> int:
    """Against this rank only a sole first place wins, and only a shared first place draws."""
    return min(place for other, place in enumerate(ranks) if other != seat)


def gives_result(append: Logged) -> bool:
    return append.find(GameEnded, DisputeRuled) is not None


async def read_finished(
    db: Database, appends: Sequence[Logged], moves: Sequence[type[Event]] = ()
) -> list[tuple[Logged, Finished]]:
    """Each append's game as it stood just after it, with only the moves that are asked for.

    This reads the log and no read model, so the answer is the same at any time, and a model that waits
    for a game's end need keep nothing while it is played.
    """
    parts = [(append.stream, append.last_seq) for append in appends]
    games = []
    for append, entries in zip(appends, await entries_of_types(db, [*OUTLINE, *moves], parts), strict=True):
        try:
            if game := finished(append.stream, map(read_entry, entries)):
                games.append((append, game))
        except UnreadableEvent as error:
            log.error("Read models leave out the result of game %s: %s", append.stream, error)
    return games
