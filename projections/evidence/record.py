"""Evidence about the record itself."""

from msgspec import Struct


class RecordEvidence(Struct, frozen=True, tag_field="kind", tag="record"):
    events: int
    created: str
