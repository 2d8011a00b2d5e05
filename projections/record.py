"""The record file: all that is needed to check one stream without its server."""

from typing import Annotated, Any

from msgspec import Meta, Raw, Struct

from events.formats import FIRST_FORMAT

FORMAT = FIRST_FORMAT  # of a record whose first event names none


class LedgerProof(Struct, frozen=True):
    index: int
    proof: list[bytes]
    checkpoint: str


class Witnessed(Struct, frozen=True):
    """The append that ends with event `seq`, in a checkpoint that a witness has cosigned."""

    seq: int
    index: int
    proof: list[bytes]
    checkpoint: str


class Stamp(Struct, frozen=True, forbid_unknown_fields=True):
    of: Annotated[dict[str, Any] | str, Meta(description="What was hashed: a signed move, or a receipt")]
    stamp: Annotated[str, Meta(description="The witness's note")]


class Record(Struct, frozen=True, kw_only=True, omit_defaults=True):
    format: int
    key: Annotated[str, Meta(description="The key that signed the receipt and the checkpoint")]
    events: list[Raw]
    receipt: Annotated[str, Meta(description="The receipt for the last event")]
    ledger: LedgerProof | None = None
    names: Annotated[dict[str, str], Meta(description="A courtesy, outside the proof")]
    earlier_keys: Annotated[tuple[str, ...], Meta(description="For receipts given before a rotation")] = ()
    receipts: Annotated[tuple[str, ...], Meta(description="Added by a client: those that it kept")] = ()
    witnessed: Annotated[tuple[Witnessed, ...] | None, Meta(description="Only if asked for")] = None
    stamps: Annotated[tuple[Stamp, ...], Meta(description="Added by a client: those that it kept")] = ()
