"""The note in which a signing key vouches for the one that replaces it."""

from events.notes import BadSignature, Note, Signer, Verifier


def endorsement_text(old: Verifier, new: Verifier) -> str:
    return f"vortejo key 1\n{old}\n{new}\n"


def endorse(old: Signer, new: Verifier) -> str:
    return old.sign(endorsement_text(old.verifier, new))


def verify_endorsement(endorsement: str, old: Verifier, new: Verifier) -> None:
    """Raise `MalformedNote` or `BadSignature` unless `old` hands its origin on to `new` in this note."""
    note = Note.parse(endorsement)
    note.signed_by([old])
    if note.text != endorsement_text(old, new):
        raise BadSignature(f"the note does not endorse key {new.id.hex()}")
    if new.name != old.name:
        raise BadSignature(f"key {new.id.hex()} has another origin than the key that endorses it")
