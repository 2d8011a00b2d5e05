"""What a stamp shows, as a verdict and a dispute's evidence both give it."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from events.cosignatures import WitnessKey
from events.game import Seat
from events.instant import Instant

ActType: TypeAlias = Literal["place", "swap", "pass", "surrender"]


class BadStamp(ValueError):
    """The message names the cause, and reads well after "This stamp is bad:"."""


class UncountedStamp(BadStamp):
    """Nothing shows the stamp to be false, but it rests on a key that is not known."""


class When(Struct, frozen=True):
    at: Instant
    witness: WitnessKey


class _Stamped(Struct, frozen=True, kw_only=True, tag_field="kind"):
    at: Annotated[Instant, Meta(description="The stamp's time")]
    witness: Annotated[str, Meta(description="The witness's key")]


class StampedMove(_Stamped, frozen=True, kw_only=True, tag="move"):
    seat: Seat
    type: ActType
    turn: Annotated[int, Meta(description="As it was after the event that the player had seen")]
    key: str
    seat_used_key: Annotated[bool, Meta(description="Anyone can sign for any seat with a key of their own")]
    legal: Annotated[bool | None, Meta(description="Null if it takes a sealed rack or a missing word list")]
    refusal: Annotated[str | None, Meta(description="Why it was not legal")]
    deadline: Annotated[Instant | None, Meta(description="Of that turn, with its extensions")]
    seconds_before_deadline: Annotated[float | None, Meta(description="Negative if it was too late")]
    recorded: Annotated[int | None, Meta(description="Its `seq`, if it did reach the record")]


class StampedReceipt(_Stamped, frozen=True, kw_only=True, tag="receipt"):
    seq: Annotated[int, Meta(description="The event that the receipt names")]
    dated: Instant
    seconds_ahead: Annotated[float, Meta(description="From the stamp to that date")]
    falsely_dated: Annotated[int | None, Meta(description="The first event that is over five minutes ahead")]


WeighedStamp: TypeAlias = StampedMove | StampedReceipt
