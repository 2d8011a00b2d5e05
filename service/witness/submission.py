"""Reads and checks a request to cosign a checkpoint, as c2sp.org/tlog-witness defines it."""

from typing import Self

from msgspec import Struct

from events.checkpoint import SIZE, Checkpoint
from events.merkle import EMPTY_ROOT, HASH_SIZE
from events.notes import BadSignature, MalformedNote, Note, Verifier, from_base64, note
from events.proofs import BadProof, verify_consistency
from games.refusals import AgainstRules, Malformed, NotAllowed

MOST_PROOF_LINES = 63


class BadSubmission(Malformed):
    message = "This is not a request to cosign a checkpoint: {why}."


class UnsignedCheckpoint(NotAllowed):
    message = "The checkpoint has no valid signature by the key that this witness has for its log, {key}."


class InconsistentCheckpoint(AgainstRules):
    message = "The checkpoint is not shown to extend what this witness has seen: {why}."


class WrongOldSize(Exception):
    """The protocol answers this with the right size alone, so it is no `Refusal`."""

    def __init__(self, latest: int) -> None:
        super().__init__(latest)
        self.latest = latest


class Submission(Struct, frozen=True):
    old_size: int
    proof: list[bytes]
    note: Note
    checkpoint: Checkpoint

    @classmethod
    def parse(cls, body: str) -> Self:
        if "\r" in body:
            raise BadSubmission(why="its lines must end with a newline alone, and no carriage return")
        head, _, signed = body.partition("\n\n")
        first, *lines = head.split("\n")
        word, _, old_size = first.partition(" ")
        if word != "old" or not SIZE.fullmatch(old_size):
            raise BadSubmission(why="its first line must be `old`, a space, and a size with no leading zero")
        if len(lines) > MOST_PROOF_LINES:
            raise BadSubmission(why=f"a proof has at most {MOST_PROOF_LINES} lines")
        proof = [from_base64(line) for line in lines]
        if not signed or any(len(part) != HASH_SIZE for part in proof):
            raise BadSubmission(why="a proof is one base64 hash a line, then an empty line and a checkpoint")
        try:
            parsed = Note.parse(signed)
            return cls(int(old_size), proof, parsed, Checkpoint.parse(parsed.text))
        except MalformedNote as error:
            raise BadSubmission(why=str(error)) from None

    def signed_by(self, key: Verifier) -> str:
        """The checkpoint with this key's signature, and without the lines that we cannot check."""
        try:
            self.note.signed_by([key])
        except BadSignature:
            raise UnsignedCheckpoint(key=str(key)) from None
        return note(self.note.text, key.name, self.note.claims_of(key)[0])

    def require_extends(self, size: int, root: bytes) -> None:
        """The protocol fixes the order of these checks."""
        new = self.checkpoint
        if self.old_size > new.size:
            raise BadSubmission(why=f"its old size, {self.old_size}, is above the checkpoint's, {new.size}")
        if self.old_size != size:
            raise WrongOldSize(size)
        if new.size == 0 and new.root != EMPTY_ROOT:
            raise InconsistentCheckpoint(why="an empty tree has another root")
        if size == 0 and self.proof:
            raise InconsistentCheckpoint(why="the proof must be empty when the old size is 0")
        if size > 0:
            try:
                verify_consistency(size, new.size, self.proof, root, new.root)
            except BadProof as error:
                raise InconsistentCheckpoint(why=str(error)) from None
