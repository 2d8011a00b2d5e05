"""What can be asked of a league. It shares the commands that mean the same in a tournament."""

from typing import TypeAlias

from msgspec import Struct

from events.event import PlayerId
from events.instant import Instant
from events.league import FinalTable
from games.commands import Create
from games.tournament.commands import Appoint, CallOff, Describe, Enter, Invite, Remove, Withdraw


class Found(Struct, frozen=True, kw_only=True):
    games: Create  # their terms; its creator is the organiser, and its secret the league's
    name: str
    starts: Instant
    season_seconds: int
    break_seconds: int
    division_size: int
    promoted: int
    cycles: int = 1
    forfeit_spread: int = 0
    invitation_only: bool = False
    description: str | None = None
    co_organisers: tuple[PlayerId, ...] = ()
    commitments: tuple[str, ...] = ()  # stand in for the secret, when a record is checked


class Reschedule(Struct, frozen=True):
    by: PlayerId
    starts: Instant
    ends: Instant


class OrderNewcomers(Struct, frozen=True):
    by: PlayerId
    players: tuple[PlayerId, ...]


class StartSeason(Struct, frozen=True):
    by: PlayerId | None  # None acts on the start time
    tables: tuple[FinalTable, ...] = ()
    streams: tuple[str, ...] = ()  # for divisions 1, 2 and so on; those left over are not used
    commitments: tuple[str, ...] = ()  # for the season after; as in `Found`
    words: str | None = None  # the hash of the dictionary's present list


Command: TypeAlias = (
    Enter
    | Withdraw
    | Invite
    | Remove
    | Describe
    | Appoint
    | CallOff
    | Reschedule
    | OrderNewcomers
    | StartSeason
)
