"""Evidence from cosignatures: by when each witness had seen an event."""

from collections.abc import Sequence

from events.cosignatures import WitnessKey
from events.entry import Recorded
from events.notes import Note
from projections.evidence.steps import append_around
from projections.record import Record
from projections.verify.verdict import Sighting


def first_sightings(
    record: Record, history: Sequence[Recorded], seq: int, witnesses: Sequence[WitnessKey]
) -> list[Sighting]:
    """Earliest first. A record has them for the start of each turn that timed out."""
    append = append_around(history, seq)
    notes = [Note.parse(entry.checkpoint) for entry in record.witnessed or () if entry.seq in append]
    sightings = [
        Sighting(str(witness), append[-1], at)
        for witness in witnesses
        for note in notes
        if (at := witness.cosigned_at(note))
    ]
    return sorted(sightings, key=lambda sighting: sighting.at)
