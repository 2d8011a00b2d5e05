"""The events of a tournament. Its games are streams of their own, which these name and cite."""

from typing import Literal, TypeAlias

from dictionaries.tiles import TileSet
from events.event import Event, Fact, PlayerId, SealedEvent, Secret
from events.formats import FIRST_FORMAT
from events.game import WordListPin
from events.instant import Instant
from events.signed import Signed

System: TypeAlias = Literal["round-robin", "swiss"]


class GameTerms(Fact, frozen=True, kw_only=True):
    """What every game of a tournament is created with."""

    ruleset: str
    rules: int
    dictionary: WordListPin
    alphabet: tuple[str, ...]
    tiles: TileSet
    options: dict[str, str]
    move_seconds: int


class Pairing(Fact, frozen=True):
    table: int
    stream: str
    players: tuple[PlayerId, PlayerId]  # in seat order


class Walkover(Fact, frozen=True):
    """A round robin's game that is not played, because one of the two had left."""

    winner: PlayerId
    absent: PlayerId


class CitedResult(Fact, frozen=True):
    """A game's ending or latest ruling, repeated here so that a pairing can be checked without the game."""

    stream: str
    seq: int
    ranks: tuple[int, ...]  # empty when void
    scores: tuple[int, ...]  # always those of the ending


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
    opened: Secret | None = None


class EntrantsInvited(Event, frozen=True):
    players: tuple[PlayerId, ...]


class StartScheduled(Event, frozen=True):
    starts: Instant | None


class EntrantJoined(Event, frozen=True):
    player: PlayerId
    entropy: str
    signed: Signed | None = None


class EntrantWithdrew(Event, frozen=True):
    player: PlayerId
    signed: Signed | None = None


class EntrantRemoved(Event, frozen=True):
    player: PlayerId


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


class TournamentEnded(Event, frozen=True):
    winners: tuple[PlayerId, ...]  # by the results as they stood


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
    | EntrantJoined
    | EntrantWithdrew
    | EntrantRemoved
    | TournamentStarted
    | RoundStarted
    | TournamentEnded
    | TournamentCancelled
    | DealOpened
)
