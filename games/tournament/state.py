"""Everything that is true of a tournament after some number of its events."""

from typing import Literal, TypeAlias

from msgspec import Struct

from events.event import PlayerId
from events.instant import Instant
from events.tournament import Pairing, TournamentCreated, TournamentStarted, Walkover
from games.state import Status

Departure: TypeAlias = Literal["withdrawn", "removed"]


class Round(Struct, frozen=True):
    number: int
    games: tuple[Pairing, ...]
    bye: PlayerId | None
    walkovers: tuple[Walkover, ...]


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

    @property
    def secret(self) -> str | None:
        return self.terms.opened.secret if self.terms.opened else None

    @property
    def order(self) -> tuple[PlayerId, ...]:
        return self.draw.order if self.draw else self.entrants

    @property
    def active(self) -> list[PlayerId]:
        return [player for player in self.order if player not in self.left]

    @property
    def games(self) -> list[Pairing]:
        return [game for played in self.rounds for game in played.games]
