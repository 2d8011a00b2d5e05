"""What can be asked of a tournament."""

from typing import TypeAlias

from msgspec import Struct

from events.event import PlayerId
from events.instant import Instant
from events.tournament import CitedResult, System
from games.commands import Create
from games.deal import NO_ENTROPY
from games.signing import Claim


class Organise(Struct, frozen=True, kw_only=True):
    games: Create  # their terms; its creator is the organiser, and its secret and format the tournament's
    name: str
    system: System
    rules: int | None = None  # the latest, by default
    rounds: int | None = None
    together: bool = False
    invitation_only: bool = False
    invited: tuple[PlayerId, ...] = ()
    starts: Instant | None = None


class Invite(Struct, frozen=True):
    by: PlayerId
    players: tuple[PlayerId, ...]


class Schedule(Struct, frozen=True):
    by: PlayerId
    starts: Instant | None


class Enter(Struct, frozen=True):
    player: PlayerId
    entropy: str = NO_ENTROPY
    claim: Claim | None = None


class Withdraw(Struct, frozen=True):
    player: PlayerId
    claim: Claim | None = None


class Remove(Struct, frozen=True):
    by: PlayerId
    player: PlayerId


class Start(Struct, frozen=True):
    by: PlayerId | None  # None acts on the start time
    seed: str | None = None  # stands in for the secret, when a record is checked before that opens


class CallOff(Struct, frozen=True):
    by: PlayerId


class StartRound(Struct, frozen=True):
    results: tuple[CitedResult, ...]
    streams: tuple[str, ...]  # for tables 1, 2 and so on; those left over are not used


class Conclude(Struct, frozen=True):
    results: tuple[CitedResult, ...]


Command: TypeAlias = Invite | Schedule | Enter | Withdraw | Remove | Start | CallOff | StartRound | Conclude
