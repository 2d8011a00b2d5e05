"""Everything that is true of a tournament after some number of its events."""

from typing import Literal, TypeAlias

from msgspec import Struct

from events.event import PlayerId
from events.instant import Instant, later
from events.tournament import (
    CitedResult,
    DecisionsPostponed,
    EntrantDisqualified,
    EntrantGivenTime,
    Pairing,
    TournamentCreated,
    TournamentStarted,
    Walkover,
)
from games.state import Status

Departure: TypeAlias = Literal["withdrawn", "removed", "disqualified"]


class Round(Struct, frozen=True):
    number: int
    games: tuple[Pairing, ...]
    bye: PlayerId | None
    walkovers: tuple[Walkover, ...]
    until: Instant | None = None

    def is_overdue(self, now: Instant) -> bool:
        return self.until is not None and now >= self.until


class Decision(Struct, frozen=True):
    result: CitedResult
    leaver: PlayerId | None  # who forfeited. Otherwise the round's time ran out.


class Tournament(Struct, frozen=True):
    terms: TournamentCreated
    invited: tuple[PlayerId, ...]
    starts: Instant | None
    seq: int = 1
    status: Status = "open"
    entrants: tuple[PlayerId, ...] = ()  # as they joined; whoever leaves after the start stays listed
    entropy: tuple[str, ...] = ()  # of every joining, even if its player has left
    left: dict[PlayerId, Departure] = {}
    draw: TournamentStarted | None = None
    rounds: tuple[Round, ...] = ()
    deal_opened: bool = False
    locks: dict[PlayerId, str] = {}  # the keys of those whose latest entry is locked
    acted: dict[PlayerId, int] = {}  # the `seq` of each player's latest entry or withdrawal
    successor: PlayerId | None = None  # of the organiser who created it
    co_organisers: tuple[PlayerId, ...] = ()
    description: str | None = None
    late_guests: tuple[PlayerId, ...] = ()  # invited after the start, and still awaited
    late: tuple[PlayerId, ...] = ()  # who entered after the start
    disqualified: dict[PlayerId, EntrantDisqualified] = {}
    grants: dict[int, EntrantGivenTime] = {}  # by `seq`
    decided: dict[str, Decision] = {}  # by game
    postponements: tuple[DecisionsPostponed, ...] = ()
    suspended: tuple[PlayerId, ...] = ()  # whose latest removal was for a suspension

    @property
    def organiser(self) -> PlayerId:
        return self.successor or self.terms.organiser

    @property
    def organisers(self) -> tuple[PlayerId, ...]:
        return self.organiser, *self.co_organisers

    @property
    def is_over(self) -> bool:
        return self.status in ("ended", "cancelled")

    @property
    def ends(self) -> Instant | None:
        return self.terms.ends and later(self.terms.ends, sum(it.seconds for it in self.postponements))

    @property
    def time_limit(self) -> Instant | None:
        """That of the latest round, or the end if none has started."""
        return self.rounds[-1].until if self.rounds else self.ends

    @property
    def secret(self) -> str | None:
        return self.terms.opened.secret if self.terms.opened else None

    @property
    def order(self) -> tuple[PlayerId, ...]:
        return self.draw.order + self.late if self.draw else self.entrants

    @property
    def players(self) -> set[PlayerId]:
        return set(self.order)

    @property
    def active(self) -> list[PlayerId]:
        return [player for player in self.order if player not in self.left]

    @property
    def games(self) -> list[Pairing]:
        return [game for played in self.rounds for game in played.games]

    @property
    def counted_games(self) -> list[Pairing]:
        return [game for game in self.games if self.counts(game)]

    def counts(self, game: Pairing) -> bool:
        return not self.disqualified or self.disqualified.keys().isdisjoint(game.players)
