"""What can be asked of a game, in its exact form. `games.actions` reads what players type into these."""

from collections.abc import Mapping
from typing import TypeAlias

from msgspec import Struct

from dictionaries.tiles import TileSet
from events.event import PlayerId
from events.game import DisputeKind, LaidTile, Outcome, Seat, Table, Tiles, WordListPin
from events.instant import HOUR, Instant
from games.deal import NO_ENTROPY

DEFAULT_MOVE_SECONDS = 48 * HOUR


class Create(Struct, frozen=True, kw_only=True):
    ruleset: str
    rules: int | None = None  # the latest, by default
    dictionary: WordListPin
    alphabet: tuple[str, ...]
    tiles: TileSet
    creator: PlayerId
    secret: str | None  # None only when a record is checked before its secret opens
    options: Mapping[str, str] = {}
    move_seconds: int = DEFAULT_MOVE_SECONDS
    seats: int = 2
    rated: bool = True
    invited: tuple[PlayerId, ...] = ()
    bots: tuple[int, ...] = ()
    tournament: Table | None = None  # its invited players are seated at once, in order


class Join(Struct, frozen=True):
    player: PlayerId
    entropy: str = NO_ENTROPY


class Cancel(Struct, frozen=True):
    player: PlayerId


class Place(Struct, frozen=True):
    seat: Seat
    tiles: tuple[LaidTile, ...]


class Swap(Struct, frozen=True):
    seat: Seat
    tiles: Tiles


class Pass(Struct, frozen=True):
    seat: Seat


class Surrender(Struct, frozen=True):
    seat: Seat


class CallTime(Struct, frozen=True):
    """Act on a deadline that has passed: time the mover out, or cancel a game that never filled."""


class ExtendDeadline(Struct, frozen=True):
    deadline: Instant
    by: str
    reason: str


class OpenDispute(Struct, frozen=True):
    seat: Seat
    kind: DisputeKind
    about: int | None  # the ending, by default
    statement: str


class AddStatement(Struct, frozen=True):
    dispute: int
    seat: Seat
    statement: str


class Rule(Struct, frozen=True):
    dispute: int
    arbiter: PlayerId
    outcome: Outcome
    reason: str
    winners: tuple[Seat, ...] | None = None
    ranks: tuple[int, ...] | None = None


Move: TypeAlias = Place | Swap | Pass
Command: TypeAlias = (
    Join | Cancel | Move | Surrender | CallTime | ExtendDeadline | OpenDispute | AddStatement | Rule
)
