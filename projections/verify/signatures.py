"""Checks what the server signed: the record's receipt, its place in the ledger, and kept receipts."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from events.checkpoint import Checkpoint
from events.merkle import leaf_hash
from events.notes import BadSignature, MalformedKey, MalformedNote, Note, UnknownSigner, Verifier
from events.proofs import BadProof, verify_inclusion
from events.receipt import Receipt
from projections.record import LedgerProof, Record
from projections.verify.links import Link, changed
from projections.verify.verdict import Faulty, Findings, Remark


def claimed_hash(record: Record) -> str | None:
    try:
        return Receipt.parse(Note.parse(record.receipt).text).hash
    except MalformedNote:
        return None


def require_signed(record: Record, last: Link, keys: Sequence[Verifier]) -> tuple[Verifier, Receipt]:
    """The key that signed the chain which ends with `last`, and what it signed."""
    try:
        key = Verifier.parse(record.key)
        note = Note.parse(record.receipt)
        receipt = Receipt.parse(note.text)
        note.signed_by([key])
    except (MalformedKey, MalformedNote, BadSignature) as error:
        raise Faulty("signature", None, f"The server's signature does not hold: {error}.") from None
    if keys and key not in keys:
        detail = (
            "The record is signed by another key than you gave. The server's /ledger/keys lists its keys."
        )
        raise Faulty("signature", None, detail, key, " or ".join(map(str, keys)))
    if receipt.origin != key.name:
        raise Faulty("signature", None, "The receipt names another server.", receipt.origin, key.name)
    if receipt.seq != last.seq:
        detail = f"The server signed {receipt.seq} events, and the file has {last.seq}."
        raise Faulty("chain", min(receipt.seq, last.seq) + 1, detail)
    if receipt.hash != last.hash:
        raise changed(last.seq, last.hash, receipt.hash)
    if receipt.stream != last.envelope.stream:
        detail = "The receipt is for something else."
        raise Faulty("signature", None, detail, receipt.stream, last.envelope.stream)
    return key, receipt


def signed_checkpoint(text: str, key: Verifier) -> Checkpoint:
    """Raises `MalformedNote` or `BadSignature`."""
    note = Note.parse(text)
    note.signed_by([key])
    checkpoint = Checkpoint.parse(note.text)
    if checkpoint.origin != key.name:
        raise BadSignature("the checkpoint names another server than its key does")
    return checkpoint


_recent_checkpoint = lru_cache(maxsize=4)(signed_checkpoint)  # The records of an audit share theirs.


def check_ledger(proof: LedgerProof | None, receipt: Receipt, key: Verifier, found: Findings) -> None:
    if proof is None:
        detail = (
            "The record has no proof that it is in the server's ledger. A later download should have one."
        )
        found.unchecked.append(Remark("no_ledger_proof", detail))
        return
    try:
        head = _recent_checkpoint(proof.checkpoint, key)
        verify_inclusion(leaf_hash(str(receipt).encode()), proof.index, head.size, proof.proof, head.root)
    except (MalformedNote, BadSignature, BadProof) as error:
        raise Faulty("ledger", None, f"The proof that this is in the ledger fails: {error}.") from None
    detail = f"It is in the server's public ledger, at index {proof.index:,} of {head.size:,} entries."
    found.checked.append(Remark("ledger", detail))


def check_kept(
    record: Record,
    receipts: Sequence[str],
    links: Sequence[Link],
    keys: Sequence[Verifier],
    found: Findings,
    *,
    is_signed: bool,
) -> None:
    """A receipt accuses the operator only if the record is signed too, and both by keys that are trusted.

    Anyone can add a key to `earlier_keys` and sign with it, so such a key accuses nobody.
    """
    trusted, earlier = server_keys(record, keys), parsed_keys(record.earlier_keys)
    agreeing = unsigned = foreign = 0
    for text in dict.fromkeys(receipts):
        try:
            note = Note.parse(text)
            receipt = Receipt.parse(note.text)
            if receipt.stream != links[0].envelope.stream:
                foreign += 1
                continue
            is_trusted = _is_signed(note, receipt, trusted)
            is_known = is_trusted or _is_signed(note, receipt, earlier)
        except (MalformedNote, BadSignature) as error:
            found.faults.append(Faulty("receipt", None, f"A kept receipt is damaged: {error}.").fault)
            continue
        if denial := _denial(receipt, links):
            fault = replace(denial.fault, against_operator=is_signed and is_trusted)
            advice = (
                "" if is_trusted else " It is signed by another key: give that too, if it is the server's."
            )
            found.faults.append(replace(fault, detail=fault.detail + advice))
            found.contradicted.append(text)
        elif is_known:
            agreeing += 1
        else:
            unsigned += 1
    if agreeing:
        found.checked.append(Remark("receipts", f"Kept receipts that agree with it: {agreeing}."))
    if unsigned:
        detail = f"Kept receipts that agree with it, but are signed by a key that is not known: {unsigned}."
        found.unchecked.append(Remark("receipt_key", detail))
    if foreign:
        found.unchecked.append(Remark("other_receipts", f"Kept receipts for something else: {foreign}."))


def server_keys(record: Record, keys: Sequence[Verifier]) -> list[Verifier]:
    """Those that are trusted: the reader's, or else the record's own."""
    return list(keys) or parsed_keys([record.key])


def _denial(receipt: Receipt, links: Sequence[Link]) -> Faulty | None:
    if receipt.seq > len(links):
        detail = (
            f"A kept receipt is for event {receipt.seq}, and the record stops at event {len(links)}. "
            "Unless the record was saved before that receipt was given, its end has been cut off."
        )
        return Faulty("cut_off", len(links) + 1, detail, f"{len(links)} events", f"{receipt.seq} or more")
    if (recorded := links[receipt.seq - 1].hash) != receipt.hash:
        detail = "A kept receipt shows another history: this event or an earlier one has been replaced."
        return Faulty("receipt", receipt.seq, detail, f"hash {recorded}", f"hash {receipt.hash}")
    return None


def _is_signed(note: Note, receipt: Receipt, keys: Sequence[Verifier]) -> bool:
    try:
        return any(key.name == receipt.origin for key in note.signed_by(keys))
    except UnknownSigner:
        return False


def parsed_keys(texts: Sequence[str]) -> list[Verifier]:
    try:
        return [Verifier.parse(text) for text in dict.fromkeys(texts)]
    except MalformedKey as error:
        raise Faulty("signature", None, f"A key in the record is damaged: {error}.") from None
