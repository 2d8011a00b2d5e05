"""What a reader is given of a dispute or of an extended deadline."""

from typing import Annotated

from msgspec import Meta, Struct

from events.game import (
    DisputeKind,
    Outcome,
    Seat,
)
from events.instant import Instant
from projections.hearing import DisputeStatus, Role
from projections.view import Person


class ShownText(Struct, frozen=True):
    """`hash` is in the event, and is the SHA-256 of the canonical bytes of `salt` and `text`."""

    hash: str
    text: str | None
    salt: str | None
    erased: bool
    altered: Annotated[bool, Meta(description="What is stored does not have the hash, so is not shown")] = (
        False
    )
    removed: Annotated[bool, Meta(description="By a moderator")] = False


class ShownStatement(Struct, frozen=True):
    seq: int
    at: Instant
    seat: Seat
    player: Person
    statement: ShownText
    role: Role = "statement"


class ShownQuestion(Struct, frozen=True):
    after: Annotated[int, Meta(description="The `seq` of the game's last event at the time")]
    at: Instant
    arbiter: Person
    question: ShownText


class ShownRuling(Struct, frozen=True):
    seq: int
    at: Instant
    arbiter: Person
    outcome: Outcome
    winners: tuple[Seat, ...]
    ranks: tuple[int, ...]
    reason: ShownText
    changed: Annotated[bool, Meta(description="Whether the result was another just before")] = False
    counts: Annotated[bool, Meta(description="Whether it is the game's latest ruling")] = False


class Party(Struct, frozen=True):
    player: Person
    score: int


class PresentResult(Struct, frozen=True):
    """How the game stands after all its rulings, and how it ended by itself."""

    seq: Annotated[int, Meta(description="Of the game's last event: a ruling's `seen`")]
    seats: list[Party]
    winners: tuple[Seat, ...]
    ranks: tuple[int, ...]
    own_winners: tuple[Seat, ...]
    own_ranks: tuple[int, ...]


class Extension(Struct, frozen=True):
    seq: int
    at: Instant
    deadline: Instant
    by: str
    reason: ShownText


class Dispute(Struct, frozen=True, kw_only=True):
    id: int
    game: str
    kind: DisputeKind
    about: Annotated[int, Meta(description="The `seq` of the disputed event")]
    seat: Annotated[Seat, Meta(description="Who opened it or, in an arbiter's case, whom it concerns")]
    player: Person
    opened: Instant
    status: Annotated[DisputeStatus, Meta(description="A statement after a ruling is an appeal")]
    rulings: list[ShownRuling]
    statements: Annotated[list[ShownStatement] | None, Meta(description="Null but for players and arbiters")]
    eligible_arbiters: Annotated[int, Meta(description="How many may rule on it now")]
    notice: Annotated[str | None, Meta(description="Says so when it waits and nobody is eligible")]
    may_rule: Annotated[bool, Meta(description="Whether you may")]
    standing: Annotated[PresentResult | None, Meta(description="Null only in a damaged game")] = None
    opened_by: Annotated[Person | None, Meta(description="The arbiter, in an arbiter's case")] = None
    reason: Annotated[ShownText | None, Meta(description="Why that arbiter opened it")] = None
    questions: Annotated[list[ShownQuestion] | None, Meta(description="Null when `statements` is")] = None
    may_state: Annotated[bool, Meta(description="Whether you can add a statement that is no appeal")] = False
    may_appeal: Annotated[bool, Meta(description="Whether your statement can ask for a new ruling")] = False
    may_withdraw: Annotated[bool, Meta(description="Whether it waits for a ruling at your request")] = False
    may_ask: Annotated[bool, Meta(description="Whether you can put a question to the parties")] = False
