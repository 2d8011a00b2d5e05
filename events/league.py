"""The events of a league. Each division of each season is a tournament, with a stream of its own."""

from typing import TypeAlias

from events.event import Event, Fact, PlayerId, SealedEvent, Secret
from events.instant import Instant
from events.signed import Signed
from events.tournament import GameTerms


class Lineup(Fact, frozen=True):
    """One division of a season."""

    stream: str  # of its tournament
    players: tuple[PlayerId, ...]


class CitedRuling(Fact, frozen=True):
    game: str
    seq: int  # of its latest `DisputeRuled`


class FinalTable(Fact, frozen=True):
    """A division's standings, repeated here so that the next season can be checked without its games."""

    stream: str
    seq: int  # the last event of the tournament that counted
    rulings: tuple[CitedRuling, ...]  # for each of its games that had one
    order: tuple[PlayerId, ...]  # best first, and equals in the order of the draw
    sent_away: tuple[PlayerId, ...] = ()  # those of them who were removed or disqualified


class LeagueCreated(SealedEvent, frozen=True, kw_only=True):
    """Its secret never opens: the divisions' secrets come from it, and each of those opens by itself."""

    rules: int
    format: int
    name: str  # the hash of a free text
    description: str | None  # likewise
    organiser: PlayerId
    co_organisers: tuple[PlayerId, ...]
    invitation_only: bool
    games: GameTerms
    cycles: int
    forfeit_spread: int
    division_size: int
    promoted: int  # how many go up from a division, and down from it
    season_seconds: int
    break_seconds: int  # between one season's end and the next one's start
    opened: Secret | None = None


class SignUpOpened(Event, frozen=True):
    season: int
    starts: Instant
    ends: Instant
    commitments: tuple[str, ...]  # the hash of the secret of each division that the season could have


class SeasonRescheduled(Event, frozen=True):
    starts: Instant
    ends: Instant
    by: PlayerId


class SeasonPutOff(Event, frozen=True):
    """It could not start in time, and waits for an organiser to give it new dates."""

    season: int


class MembersInvited(Event, frozen=True):
    players: tuple[PlayerId, ...]
    by: PlayerId


class MemberSignedUp(Event, frozen=True):
    player: PlayerId
    entropy: str
    signed: Signed | None = None


class MemberWithdrew(Event, frozen=True):
    player: PlayerId
    signed: Signed | None = None


class MemberRemoved(Event, frozen=True):
    player: PlayerId
    by: PlayerId | None  # None when their account is suspended or erased


class NewcomersOrdered(Event, frozen=True):
    players: tuple[PlayerId, ...]  # strongest first. Others follow them, as they signed up.
    by: PlayerId


class SeasonStarted(Event, frozen=True):
    """This fixes the promotions. The next season's `SignUpOpened` follows in the same append."""

    season: int
    by: PlayerId | None  # None when the start time came
    ends: Instant
    tables: tuple[FinalTable, ...]  # of the season before
    divisions: tuple[Lineup, ...]  # from the top
    words: str | None = None  # the hash of the list for this season and later ones, if that has changed


class LeagueDescribed(Event, frozen=True):
    description: str | None
    by: PlayerId


class LeagueReorganised(Event, frozen=True):
    organiser: PlayerId
    co_organisers: tuple[PlayerId, ...]
    by: PlayerId | None  # None when an organiser's account had been erased
    arbiter: PlayerId | None = None  # who chose, since no organiser was left


class LeagueClosed(Event, frozen=True):
    """No further season starts. One that is under way is played out."""

    by: PlayerId


LeagueEvent: TypeAlias = (
    LeagueCreated
    | SignUpOpened
    | SeasonRescheduled
    | SeasonPutOff
    | MembersInvited
    | MemberSignedUp
    | MemberWithdrew
    | MemberRemoved
    | NewcomersOrdered
    | SeasonStarted
    | LeagueDescribed
    | LeagueReorganised
    | LeagueClosed
)
