"""Evidence about the record itself: the verifier's verdict on it."""

from collections.abc import Sequence

from msgspec import Struct

from events.cosignatures import WitnessKey
from games.ruleset import Words
from projections.evidence.stamps import StampEvidence
from projections.record import Record
from projections.verify import Verdict, verify
from projections.verify.signatures import parsed_keys


class RecordEvidence(Struct, frozen=True, tag_field="kind", tag="record"):
    verdict: Verdict
    stamps: list[StampEvidence] = []


def record_evidence(
    stream: str,
    record: Record,
    words: Words,
    witnesses: Sequence[WitnessKey] = (),
    stamps: Sequence[StampEvidence] = (),
) -> RecordEvidence:
    """`words` is the list that the game pinned."""
    # The server knows its earlier keys, so a change of key hides no stamped receipt.
    keys = parsed_keys([record.key, *record.earlier_keys]) if record.stamps else []
    verdict = verify(record, keys=keys, word_lists=lambda _: words, stream=stream, witnesses=witnesses)
    return RecordEvidence(verdict, list(stamps))
