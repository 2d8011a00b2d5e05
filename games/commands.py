"""What can be asked of a game, in its exact form. `games.actions` reads what players type into these."""

from collections.abc import Mapping
from typing import TypeAlias

from msgspec import Struct

from dictionaries.tiles import TileSet
from events.event import PlayerId
from events.formats import FIRST_FORMAT
from events.game import (
    Allower,
    DisputeKind,
    Giver,
    LaidTile,
    Outcome,
    Purpose,
    Seat,
    Table,
    Tiles,
    WordListPin,
)
from events.instant import HOUR, Instant
from games.deal import NO_ENTROPY
from games.signing import Claim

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
    locks: Mapping[PlayerId, str] = {}  # the keys of those among them whose entries are locked
    format: int = FIRST_FORMAT
    bank_seconds: int = 0
    first: Seat | None = None
    rate_unplayed: bool = True
    by_link: bool = False


class Join(Struct, frozen=True):
    player: PlayerId
    entropy: str = NO_ENTROPY
    claim: Claim | None = None


class Cancel(Struct, frozen=True):
    player: PlayerId


class Place(Struct, frozen=True):
    seat: Seat
    tiles: tuple[LaidTile, ...]
    claim: Claim | None = None


class Swap(Struct, frozen=True):
    seat: Seat
    tiles: Tiles
    claim: Claim | None = None


class Pass(Struct, frozen=True):
    seat: Seat
    claim: Claim | None = None


class Surrender(Struct, frozen=True):
    seat: Seat
    claim: Claim | None = None


class CallTime(Struct, frozen=True):
    """Act on a deadline that has passed: time the mover out, or cancel a game that never filled."""


class ExtendDeadline(Struct, frozen=True):
    deadline: Instant
    by: str
    reason: str


class GiveTime(Struct, frozen=True):
    seat: Seat  # who gets it
    seconds: int
    by: PlayerId
    role: Giver = "opponent"
    grant: int | None = None
    request: str | None = None
    claim: Claim | None = None


class AllowWord(Struct, frozen=True):
    word: str
    by: PlayerId
    role: Allower = "opponent"
    claim: Claim | None = None


class OpenDispute(Struct, frozen=True):
    seat: Seat
    kind: DisputeKind
    about: int | None  # the ending, by default
    statement: str


class AddStatement(Struct, frozen=True):
    dispute: int
    seat: Seat
    statement: str
    purpose: Purpose | None = None


class OpenCase(Struct, frozen=True):
    """An arbiter's own dispute. With an `outcome`, they rule on it at once, for the same reason."""

    arbiter: PlayerId
    seat: Seat
    kind: DisputeKind
    about: int | None
    reason: str
    outcome: Outcome | None = None
    ranks: tuple[int, ...] | None = None


class Rule(Struct, frozen=True):
    dispute: int
    arbiter: PlayerId
    outcome: Outcome
    reason: str
    winners: tuple[Seat, ...] | None = None
    ranks: tuple[int, ...] | None = None


Move: TypeAlias = Place | Swap | Pass
Act: TypeAlias = Join | Move | Surrender | GiveTime | AllowWord  # what a player can sign
Command: TypeAlias = Act | Cancel | CallTime | ExtendDeadline | OpenDispute | AddStatement | OpenCase | Rule
