"""Recognises a request that has been carried out before, and finds its append in the log."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Self, TypeAlias, assert_never

from msgspec import Struct
from msgspec.structs import replace

from events.entry import Entry, read_entry, read_event
from events.event import Event, PlayerId
from events.game import (
    DeadlineExtended,
    GameCancelled,
    PlayerJoined,
    PlayerSurrendered,
    TilesPlaced,
    TilesSwapped,
    TimeGiven,
    TurnPassed,
    WordAllowed,
)
from games.actions import Action, SurrenderAction, read_move
from games.banks import is_repeat
from games.commands import AllowWord, Create, GiveTime, Pass, Place, Swap
from games.evolve import evolve, fold
from games.racks import faces
from games.refusals import AgainstRules, Refusal
from games.seats import create
from games.signing import Signing
from games.state import Game
from projections.signers import actions

# Whether the request is the one that led from this game to this event.
Repeats: TypeAlias = Callable[[Game, Event], bool]


class IdempotencyKeyReused(AgainstRules):
    message = "This Idempotency-Key has already been used for a different request."


class SignedBy(Struct, frozen=True):
    """A request's signature, and who sent it."""

    player: PlayerId
    signing: Signing

    @classmethod
    def of(cls, player: PlayerId, signing: Signing | None) -> Self | None:
        return cls(player, signing) if signing else None

    def held_in(self, entries: Sequence[Entry]) -> Sequence[Entry] | None:
        """The append that has this signature already, whatever the request says this time."""
        for action in actions(map(read_event, entries)):
            signature = action.signed.signature if action.signed else None
            if (action.player, signature) == (self.player, self.signing.signature):
                return append_holding(entries, action.seq)
        return None


def find(entries: Sequence[Entry], repeats: Repeats) -> Sequence[Entry] | None:
    """The append that the request made, wherever in it the event stands. The first append is a creation."""
    first, *later = _appends(entries)
    game = fold(map(read_event, first))
    for append in later:
        for event in map(read_event, append):
            if repeats(game, event):
                return append
            game = evolve(game, event)
    return None


def append_holding(entries: Sequence[Entry], seq: int) -> Sequence[Entry]:
    """All that was stored together with one event."""
    return next(append for append in _appends(entries) if append[-1].seq >= seq)


def creation(entries: Sequence[Entry], command: Create) -> Sequence[Entry]:
    """The first append, if this command would have made it, given the same secret and moment."""
    append = next(_appends(entries))
    history = [read_entry(entry) for entry in append]
    events = [recorded.event for recorded in history]
    if create(replace(command, secret=fold(events).secret), history[0].at) != events:
        raise IdempotencyKeyReused
    return append


def joining(player: PlayerId, game: Game, event: Event) -> bool:
    return isinstance(event, PlayerJoined) and event.player == player


def cancelling(player: PlayerId, game: Game, event: Event) -> bool:
    return isinstance(event, GameCancelled) and event.by == player


def extending(reason_hash: str, game: Game, event: Event) -> bool:
    return isinstance(event, DeadlineExtended) and event.reason == reason_hash


def giving(gift: GiveTime, game: Game, event: Event) -> bool:
    if not (isinstance(event, TimeGiven) and is_repeat(gift, event)):
        return False
    if (event.seat, event.seconds) != (gift.seat, gift.seconds):
        raise IdempotencyKeyReused
    return True


def allowing(command: AllowWord, game: Game, event: Event) -> bool:
    return isinstance(event, WordAllowed) and (event.word, event.by) == (command.word, command.by)


def acting(player: PlayerId, action: Action, game: Game, event: Event) -> bool:
    seat = game.seat_of(player)
    if isinstance(action, SurrenderAction):
        return isinstance(event, PlayerSurrendered) and event.seat == seat
    # Nothing is compared for another seat, or its answer would tell a right guess at a swap from a wrong one.
    if seat is None or seat != game.to_move or action.turn != game.turn:
        return False
    try:
        move = read_move(game, seat, action)
    except Refusal:
        return False
    match move:
        case Place(tiles=sent):
            return isinstance(event, TilesPlaced) and Counter(sent) == Counter(event.tiles)
        case Swap(tiles=given):
            return isinstance(event, TilesSwapped) and sorted(given) == sorted(faces(event))
        case Pass():
            return isinstance(event, TurnPassed)
        case _:
            assert_never(move)


def _appends(entries: Sequence[Entry]) -> Iterator[Sequence[Entry]]:
    start = 0
    for end, entry in enumerate(entries, 1):
        if entry.signature is not None:
            yield entries[start:end]
            start = end
