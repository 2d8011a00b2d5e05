"""Checks a record's cosigned checkpoints, and says how far and by when its events were witnessed."""

from collections.abc import Iterator, Sequence

from events.checkpoint import Checkpoint
from events.cosignatures import WitnessKey
from events.game import PlayerTimedOut, TurnStarted
from events.merkle import leaf_hash
from events.notes import BadSignature, MalformedNote, Note, Verifier
from events.proofs import BadProof, verify_inclusion
from events.receipt import receipt_text
from projections.record import Witnessed
from projections.verify.dates import false_date, first_dated_after, is_well_after
from projections.verify.links import Link
from projections.verify.tape import end_of_append
from projections.verify.verdict import Fault, Findings, Remark, Sighting, brief


def check_witnessed(
    entries: Sequence[Witnessed],
    links: Sequence[Link],
    server_keys: Sequence[Verifier],
    witnesses: Sequence[WitnessKey],
    found: Findings,
) -> None:
    """Only `witnesses` count. All is said in notes, since a record needs no witness to be sound."""
    sightings: list[Sighting] = []
    for entry in entries:
        try:
            sightings += _sightings(entry, links, server_keys, witnesses)
        except (MalformedNote, BadSignature, BadProof) as error:
            detail = f"The proof that event {entry.seq} was witnessed fails: {error}."
            found.faults.append(Fault("witness", None, brief(detail)))
    if entries and not witnesses:
        detail = "The record has cosignatures. They count only if you give a witness's key with --witness."
        found.notes.append(Remark("no_witness_given", detail))
    for witness in witnesses:
        _remark_on(witness, [each for each in sightings if each.witness == str(witness)], links, found)
    if witnesses:
        found.notes += _doubtful_turns(sightings, links)


def _sightings(
    entry: Witnessed, links: Sequence[Link], server_keys: Sequence[Verifier], witnesses: Sequence[WitnessKey]
) -> list[Sighting]:
    if (last := end_of_append(links, entry.seq)) is None:
        raise BadProof("no append of this record ends with that event")
    note = Note.parse(entry.checkpoint)
    head, origin = Checkpoint.parse(note.text), server_keys[0].name
    note.signed_by(server_keys)
    if head.origin != origin:
        raise BadSignature("the checkpoint is of another server")
    leaf = leaf_hash(receipt_text(origin, last.stream, last.seq, last.hash).encode())
    verify_inclusion(leaf, entry.index, head.size, entry.proof, head.root)
    times = {str(witness): witness.cosigned_at(note) for witness in witnesses}
    return [Sighting(witness, entry.seq, at) for witness, at in times.items() if at]


def _remark_on(witness: WitnessKey, own: Sequence[Sighting], links: Sequence[Link], found: Findings) -> None:
    if not own:
        detail = f"The record has no cosignature of the witness {witness.name}."
        found.notes.append(Remark("not_witnessed", detail))
        return
    for sighting in own:
        if link := first_dated_after(links[: sighting.seq], sighting.at):
            found.faults.append(false_date(link, witness.name, sighting.at))
    latest = min(own, key=lambda each: (-each.seq, each.at))
    found.witnessed.append(latest)
    detail = f"The witness {witness.name} had seen it up to event {latest.seq} by {latest.at}."
    found.checked.append(Remark("witnessed", detail, latest.seq))
    if latest.seq < len(links):
        detail = f"The events after {latest.seq} have no cosignature of the witness {witness.name}."
        found.notes.append(Remark("not_witnessed", detail, latest.seq + 1))


def _doubtful_turns(sightings: Sequence[Sighting], links: Sequence[Link]) -> Iterator[Remark]:
    """An operator could keep a turn from its player, and date it back once its time has run out."""
    for start in _timed_out_turns(links):
        first = min((each.at for each in sightings if each.seq >= start.seq), default=None)
        if first is None or is_well_after(first, start.envelope.at):
            witnessed = f"was first witnessed at {first}" if first else "was not witnessed"
            detail = (
                f"The turn that timed out is dated {start.envelope.at} (event {start.seq}), but {witnessed}. "
                "Nothing here shows it to have existed earlier."
            )
            yield Remark("witnessed_late", detail, start.seq)


def _timed_out_turns(links: Sequence[Link]) -> Iterator[Link]:
    start = None
    for link in links:
        if isinstance(link.event, TurnStarted):
            start = link
        elif start and isinstance(link.event, PlayerTimedOut):
            yield start
