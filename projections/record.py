"""The record file: all that is needed to check one stream without its server."""

from typing import Annotated

from msgspec import Meta, Raw, Struct

FORMAT = 1


class LedgerProof(Struct, frozen=True):
    index: int
    proof: list[bytes]
    checkpoint: str


class Record(Struct, frozen=True, kw_only=True, omit_defaults=True):
    format: int
    key: Annotated[str, Meta(description="The key that signed the receipt and the checkpoint")]
    events: list[Raw]
    receipt: Annotated[str, Meta(description="The receipt for the last event")]
    ledger: LedgerProof | None = None
    names: Annotated[dict[str, str], Meta(description="A courtesy, outside the proof")]
    earlier_keys: Annotated[tuple[str, ...], Meta(description="For receipts given before a rotation")] = ()
    receipts: Annotated[tuple[str, ...], Meta(description="Added by a client: those that it kept")] = ()
