"""What the verifier says about a record."""

from typing import Annotated, Literal, Self, TypeAlias

from msgspec import Meta, Struct

from events.formats import FIRST_FORMAT
from events.instant import Instant
from projections.signers import KeyUse
from projections.verify.weighed import WeighedStamp

FaultCode: TypeAlias = Literal[
    "unreadable",  # an event is malformed, or of a type or version that this release does not know
    "chain",
    "seal",
    "withheld",  # a seal that should be open is not
    "rule",
    "signature",
    "ledger",
    "receipt",  # a kept receipt names another history
    "cut_off",  # a kept receipt names an event beyond the record's last
    "signer",  # an action bears none of the keys that the reader gave for its player
    "time",  # a witness saw an event before its date
    "witness",  # a cosigned checkpoint in the file is false
    "stamp",  # a stamp in the file is false
]


class Fault(Struct, frozen=True):
    code: FaultCode
    seq: Annotated[int | None, Meta(description="The faulty event; null if the fault is in no one event")]
    detail: str
    recorded: str | None = None
    right: str | None = None
    against_operator: Annotated[bool, Meta(description="The server's own signature proves it")] = False


class Remark(Struct, frozen=True):
    code: str
    detail: str
    seq: int | None = None


class Sighting(Struct, frozen=True):
    """A witness had seen the events up to `seq` by this time."""

    witness: Annotated[str, Meta(description="Its key")]
    seq: int
    at: Instant


class Verdict(Struct, frozen=True, kw_only=True):
    """Its texts quote the record, so whoever shows them must treat them as text from outside."""

    sound: bool
    kind: str | None
    stream: str | None
    events: int
    key: str
    fault: Annotated[Fault | None, Meta(description="The first")]
    summary: Annotated[str | None, Meta(description="What a sound record says happened")]
    players: Annotated[tuple[str, ...], Meta(description="Their ids, in seat order")]
    checked: tuple[Remark, ...]
    unchecked: Annotated[tuple[Remark, ...], Meta(description="No fault, but not proved either")]
    notes: Annotated[tuple[Remark, ...], Meta(description="No fault, and worth knowing")]
    contradicted: Annotated[tuple[str, ...], Meta(description="The kept receipts that the record denies")]
    format: int = FIRST_FORMAT
    signers: Annotated[tuple[tuple[KeyUse, ...], ...], Meta(description="For each of `players`")] = ()
    witnessed: Annotated[tuple[Sighting, ...], Meta(description="The furthest of each given witness")] = ()
    stamps: Annotated[tuple[WeighedStamp, ...], Meta(description="Those of the given witnesses")] = ()
    allowed_words: Annotated[tuple[str, ...], Meta(description="In this game, beside its list")] = ()


class Findings(Struct):
    """What the checks have found so far."""

    faults: list[Fault] = []
    checked: list[Remark] = []
    unchecked: list[Remark] = []
    notes: list[Remark] = []
    summary: str | None = None
    players: tuple[str, ...] = ()
    contradicted: list[str] = []
    signers: tuple[tuple[KeyUse, ...], ...] = ()
    witnessed: list[Sighting] = []
    stamps: list[WeighedStamp] = []
    allowed_words: tuple[str, ...] = ()


class Faulty(Exception):
    """Ends a check at its first fault."""

    def __init__(
        self,
        code: FaultCode,
        seq: int | None,
        detail: str,
        recorded: object = None,
        right: object = None,
    ) -> None:
        super().__init__(detail)
        self.fault = Fault(code, seq, brief(detail), _quoted(recorded), _quoted(right))

    @classmethod
    def of(cls, fault: Fault) -> Self:
        faulty = cls(fault.code, fault.seq, fault.detail)
        faulty.fault = fault
        return faulty


def brief(text: str, most: int = 400) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def _quoted(value: object) -> str | None:
    return None if value is None else brief(str(value))
