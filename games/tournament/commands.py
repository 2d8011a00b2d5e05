"""What can be asked of a tournament."""

from typing import TypeAlias

from msgspec import Struct

from events.event import PlayerId
from events.instant import Instant
from events.tournament import CitedResult, Division, Downtime, Firsts, System
from games.commands import Create
from games.deal import NO_ENTROPY
from games.signing import Claim


class Member(Struct, frozen=True):
    """Of a league, as one of its divisions enters them."""

    player: PlayerId
    entropy: str = NO_ENTROPY
    key: str | None = None  # to which their sign-up is locked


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
    firsts: Firsts = "drawn"
    cycles: int = 1
    forfeit_spread: int = 0
    round_seconds: int | None = None
    ends: Instant | None = None
    description: str | None = None
    co_organisers: tuple[PlayerId, ...] = ()
    league: Division | None = None  # A division enters its members, and starts, as it is created.
    members: tuple[Member, ...] = ()
    seed: str | None = None  # of a division; as in `Start`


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
    by: PlayerId | None  # None acts on a suspension
    player: PlayerId


class Disqualify(Struct, frozen=True):
    by: PlayerId
    player: PlayerId
    reason: str


class GrantTime(Struct, frozen=True):
    by: PlayerId
    player: PlayerId
    seconds: int
    request: str | None = None


class Postpone(Struct, frozen=True):
    by: PlayerId
    seconds: int
    request: str | None = None


class GiveBack(Struct, frozen=True):
    seconds: int
    down: Downtime


class CountForfeits(Struct, frozen=True):
    by: PlayerId
    player: PlayerId
    results: tuple[CitedResult, ...]


class Adjudicate(Struct, frozen=True):
    results: tuple[CitedResult, ...]


class Describe(Struct, frozen=True):
    by: PlayerId
    description: str | None


class Appoint(Struct, frozen=True):
    by: PlayerId | None  # None acts on an organiser's erasure
    organiser: PlayerId
    co_organisers: tuple[PlayerId, ...]
    arbiter: PlayerId | None = None  # who chose, since no organiser was left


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
    games_run_on: bool = False  # whether any is still in play, although it is decided or annulled


Command: TypeAlias = (
    Invite
    | Schedule
    | Enter
    | Withdraw
    | Remove
    | Start
    | CallOff
    | StartRound
    | Conclude
    | Disqualify
    | GrantTime
    | Postpone
    | GiveBack
    | CountForfeits
    | Adjudicate
    | Describe
    | Appoint
)
