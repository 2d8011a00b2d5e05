"""All that the clients did and were told, which the checks hold against the database.

Times are seconds since 1970 by the run's own clock, which is never stepped.
"""

import time
from collections import Counter

from msgspec import Struct, field

from events.event import PlayerId
from games.exact_forms import ExactForm


class Request(Struct):
    """One thing that a player wanted done, however often it was sent."""

    what: str
    sent: float = field(default_factory=time.time)  # for the first time
    receipts: set[str] = field(default_factory=set)
    refusals: set[str] = field(default_factory=set)


class Frame(Struct, frozen=True):
    text: bytes
    arrived: float


class Sighting(Struct, frozen=True):
    """What a view said of a game after one of its events."""

    game: str
    seq: int
    head: str
    banks: tuple[int, ...]


class Consent(Struct, frozen=True):
    """What a player has signed with their own key."""

    stream: str
    player: PlayerId
    form: ExactForm


class Span(Struct, frozen=True):
    since: float
    until: float

    def shared_with(self, other: "Span") -> float:
        return max(min(self.until, other.until) - max(self.since, other.since), 0)


class Step(Struct, frozen=True):
    """A time in which the clock of a server was wrong."""

    span: Span
    seconds: float
    of_all: bool = True  # whether every server's was, by the same

    @property
    def shown(self) -> Span:
        return Span(self.span.since + self.seconds, self.span.until + self.seconds)


class Evidence(Struct):
    requests: list[Request] = []
    frames: dict[str, list[Frame]] = {}  # what each game's watcher saw
    sightings: set[Sighting] = field(default_factory=set)
    consents: dict[str, Consent] = {}  # by signature
    locks: dict[tuple[str, PlayerId], str] = {}  # the key to which a player has locked their seat in a game
    checkpoints: set[str] = field(default_factory=set)  # as served, with any cosignatures
    witnessed: set[tuple[str, int, str]] = field(default_factory=set)  # as served: a key, a size and a time
    outages: list[Span] = []  # in which no server can have stored anything
    steps: list[Step] = []
    wrong_answers: list[str] = []
    stalls: list[str] = []
    counts: Counter[str] = field(default_factory=Counter)
