"""Evidence about the record itself: the verifier's verdict on it."""

from msgspec import Struct

from games.ruleset import Words
from projections.record import Record
from projections.verify import Verdict, verify


class RecordEvidence(Struct, frozen=True, tag_field="kind", tag="record"):
    verdict: Verdict


def record_evidence(stream: str, record: Record, words: Words) -> RecordEvidence:
    """`words` is the list that the game pinned."""
    return RecordEvidence(verify(record, word_lists=lambda _: words, stream=stream))
