"""The JSON answers of the ledger's routes, as the server writes them and an auditor reads them."""

from typing import Annotated

from msgspec import Meta, Struct

from projections.record import Record

RECORDS_AT_ONCE = 32


class KeyChange(Struct, frozen=True):
    key: str
    endorsement: Annotated[str | None, Meta(description="Null for the first key, and after a lost one")]


class Endorsements(Struct, frozen=True):
    keys: list[KeyChange]


class Consistency(Struct, frozen=True):
    proof: list[bytes]


class LedgerEntry(Struct, frozen=True, kw_only=True):
    index: int
    stream: str
    kind: Annotated[str | None, Meta(description="Says where the record is; outside the proof")]
    seq: int
    hash: str
    leaf: Annotated[str, Meta(description="The text that is hashed into the tree")]


class LedgerPage(Struct, frozen=True):
    entries: list[LedgerEntry]
    next: Annotated[int | None, Meta(description="The `after` for the next page, if there is one")]


class GameRecords(Struct, frozen=True):
    records: Annotated[dict[str, Record], Meta(description="By the game's id")]
