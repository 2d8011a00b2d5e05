"""The events of a tournament. Its games are streams of their own, which these name and cite."""

from typing import Literal, TypeAlias

from dictionaries.tiles import TileSet
from events.event import Event, Fact, PlayerId, SealedEvent, Secret
from events.formats import FIRST_FORMAT
from events.game import WordListPin
from events.instant import Instant
from events.signed import Signed

System: TypeAlias = Literal["round-robin", "swiss"]
Firsts: TypeAlias = Literal["drawn", "balanced"]


class GameTerms(Fact, frozen=True, kw_only=True):
    """What every game of a tournament is created with."""

    ruleset: str
    rules: int
    dictionary: WordListPin
    alphabet: tuple[str, ...]
    tiles: TileSet
    options: dict[str, str]
    move_seconds: int
    bank_seconds: int = 0
    rated: bool = True
    rate_unplayed: bool = True


class Division(Fact, frozen=True):
    """A tournament's place in a league."""

    stream: str
    season: int
    division: int


class Pairing(Fact, frozen=True):
    table: int
    stream: str
    players: tuple[PlayerId, PlayerId]  # in seat order


class Walkover(Fact, frozen=True):
    """A round robin's game that is not played, because one of the two had left."""

    winner: PlayerId
    absent: PlayerId


class CitedResult(Fact, frozen=True):
    """A game's ending or latest ruling, or what the tournament decided for it.

    It is repeated here so that a pairing can be checked without the game.
    """

    stream: str
    seq: int
    ranks: tuple[int, ...]  # empty when void
    scores: tuple[int, ...]  # those of the ending, or of the last play before a decision
    forfeit: bool = False  # said only where a forfeit has a least spread


class Downtime(Fact, frozen=True):
    """From the start of one outage to the end of the same or a later one."""

    since: Instant
    until: Instant


class TournamentCreated(SealedEvent, frozen=True, kw_only=True):
    rules: int  # the version of the rules for entry, pairing and standings
    name: str  # the hash of a free text
    organiser: PlayerId
    system: System
    rounds: int | None  # at most; None leaves it to the number of entrants
    together: bool  # whether all rounds start at once
    invitation_only: bool
    invited: tuple[PlayerId, ...]
    starts: Instant | None
    games: GameTerms
    format: int = FIRST_FORMAT  # its games have the same
    firsts: Firsts = "drawn"
    cycles: int = 1  # how often everyone meets in a round robin
    forfeit_spread: int = 0  # the least by which a forfeit or a walkover is won
    round_seconds: int | None = None  # after which a round's unfinished games are decided
    ends: Instant | None = None  # when all unfinished games are decided, and no further round starts
    description: str | None = None  # the hash of a free text
    co_organisers: tuple[PlayerId, ...] = ()
    league: Division | None = None
    opened: Secret | None = None


class EntrantsInvited(Event, frozen=True):
    players: tuple[PlayerId, ...]
    by: PlayerId | None = None  # a co-organiser. Otherwise it was the organiser.


class StartScheduled(Event, frozen=True):
    starts: Instant | None
    by: PlayerId | None = None  # a co-organiser


class TournamentDescribed(Event, frozen=True):
    description: str | None  # the hash of a free text
    by: PlayerId


class OrganisersChanged(Event, frozen=True):
    organiser: PlayerId
    co_organisers: tuple[PlayerId, ...]
    by: PlayerId | None  # None when an organiser's account had been erased
    arbiter: PlayerId | None = None  # who chose, since no organiser was left


class EntrantJoined(Event, frozen=True):
    player: PlayerId
    entropy: str
    signed: Signed | None = None
    key: str | None = None  # that of a locked sign-up in the tournament's league

    @property
    def locked_to(self) -> str | None:
        return self.signed.key if self.signed and self.signed.locked else self.key


class EntrantWithdrew(Event, frozen=True):
    player: PlayerId
    signed: Signed | None = None


class EntrantRemoved(Event, frozen=True):
    player: PlayerId
    by: PlayerId | None = None  # a co-organiser
    suspended: bool = False  # The server did it, since their account is suspended.


class EntrantDisqualified(Event, frozen=True):
    player: PlayerId
    by: PlayerId
    reason: str  # the hash of a free text


class EntrantGivenTime(Event, frozen=True):
    """Each of their games, in play or to come, then gets a `TimeGiven`."""

    player: PlayerId
    seconds: int
    by: PlayerId
    request: str | None = None  # as in `TimeGiven`


class TournamentStarted(Event, frozen=True):
    by: PlayerId | None  # None when the start time came
    rounds: int
    seed: str  # comes from the secret, and is public so that pairings can be checked before that opens
    order: tuple[PlayerId, ...]  # the entrants, as drawn


class RoundStarted(Event, frozen=True):
    round: int
    games: tuple[Pairing, ...]
    bye: PlayerId | None
    walkovers: tuple[Walkover, ...]
    results: tuple[CitedResult, ...]  # of every earlier game; empty where the rounds start together
    until: Instant | None = None  # when its unfinished games are decided


class DecisionsPostponed(Event, frozen=True):
    """The tournament's end, if it has one, and the `until` of these rounds are that much later."""

    seconds: int
    by: PlayerId | None  # None when the server gives back outages
    rounds: tuple[int, ...]
    down: Downtime | None = None  # those outages
    request: str | None = None  # as in `TimeGiven`


class GamesDecided(Event, frozen=True):
    """These results count in the standings. The games themselves go on, and their endings are rated."""

    results: tuple[CitedResult, ...]
    leaver: PlayerId | None = None  # who forfeits them. Otherwise their round's time has run out.
    by: PlayerId | None = None


class TournamentEnded(Event, frozen=True):
    winners: tuple[PlayerId, ...]  # by the results as they stood
    results: tuple[CitedResult, ...] = ()  # if games still run. Otherwise `DealOpened` follows, with them.


class TournamentCancelled(Event, frozen=True):
    reason: Literal["withdrawn", "too-few"]
    by: PlayerId | None


class DealOpened(Event, frozen=True):
    """Every game has ended and no more will start, so anyone may see the secret."""

    results: tuple[CitedResult, ...]


TournamentEvent: TypeAlias = (
    TournamentCreated
    | EntrantsInvited
    | StartScheduled
    | TournamentDescribed
    | OrganisersChanged
    | EntrantJoined
    | EntrantWithdrew
    | EntrantRemoved
    | EntrantDisqualified
    | EntrantGivenTime
    | TournamentStarted
    | RoundStarted
    | DecisionsPostponed
    | GamesDecided
    | TournamentEnded
    | TournamentCancelled
    | DealOpened
)
