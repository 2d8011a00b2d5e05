"""A witness's keys and dated signatures, as c2sp.org/tlog-cosignature defines them for Ed25519."""

from datetime import UTC, datetime
from secrets import token_bytes
from typing import Self

from events import ed25519
from events.instant import Instant, instant, moment
from events.notes import (
    COSIGNING,
    PRIVATE,
    BadSignature,
    NamedKey,
    Note,
    require_name,
    signature_line,
    split_private_key,
)

LAST_SECOND = 253_402_300_799  # of the year 9999, the last that an `Instant` can spell


class WitnessKey(NamedKey, frozen=True):
    key_type = COSIGNING

    def cosigned_at(self, note: Note) -> Instant | None:
        """The earliest time at which this key cosigned the note, or None if no line claims that it did.

        Raises `BadSignature` if a line that makes the claim is false.
        """
        return min((self._time_of(note.text, claim) for claim in note.claims_of(self)), default=None)

    def _time_of(self, text: str, claim: bytes) -> Instant:
        seconds = int.from_bytes(claim[4:12], "big")
        if not ed25519.is_valid(self.public, _cosigned(seconds, text), claim[12:]):
            raise BadSignature(f"the cosignature of {self.name} does not match the text")
        if not 0 < seconds <= LAST_SECOND:
            raise BadSignature(f"the cosignature of {self.name} has no real time")
        return instant(datetime.fromtimestamp(seconds, UTC))


class Cosigner:
    """A witness's private key. Only `private_text` reveals it."""

    def __init__(self, name: str, seed: bytes) -> None:
        require_name(name)
        self._private = ed25519.PrivateKey(seed)
        self.key = WitnessKey(name, self._private.public)

    @classmethod
    def generate(cls, name: str) -> Self:
        return cls(name, token_bytes(32))

    @classmethod
    def parse(cls, text: str) -> Self:
        name, key_id, seed = split_private_key(text, COSIGNING)
        cosigner = cls(name, seed)
        cosigner.key.require_id(key_id)
        return cosigner

    def private_text(self) -> str:
        return PRIVATE + self.key.spelled(self._private.seed)

    def line(self, text: str, now: Instant) -> str:
        """The signature line for a note's text, with its newline."""
        seconds = int(moment(now).timestamp())
        signature = self._private.sign(_cosigned(seconds, text))
        return signature_line(self.key.name, self.key.id + seconds.to_bytes(8, "big") + signature)


def stamp_text(digest: str) -> str:
    """What a witness cosigns to show that something with this hash existed."""
    return f"vortejo stamp 1\nsha256:{digest}\n"


def _cosigned(seconds: int, text: str) -> bytes:
    return f"cosignature/v1\ntime {seconds}\n{text}".encode()
