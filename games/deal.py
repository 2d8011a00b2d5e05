"""Derives every chance from a committed secret and the players' entropy, so that anyone can repeat it."""

import hmac
import re
import struct
from collections.abc import Iterable

from games.refusals import BadEntropy

NO_ENTROPY = "0" * 64
_SPAN = 2**32
_ENTROPY = re.compile("[0-9a-f]{64}")


def require_entropy(entropy: str) -> None:
    if not _ENTROPY.fullmatch(entropy):
        raise BadEntropy


class Dice:
    """An endless run of fair numbers. Each label names a run of its own."""

    def __init__(self, secret: str, entropy: Iterable[str], label: str) -> None:
        self._key = bytes.fromhex(secret)
        self._prefix = bytes.fromhex("".join(entropy)) + label.encode("ascii") + b"\0"
        self._counter = 0
        self._numbers: list[int] = []

    def block(self) -> bytes:
        """The next 32 bytes."""
        block = hmac.digest(self._key, self._prefix + self._counter.to_bytes(4, "big"), "sha256")
        self._counter += 1
        return block

    def below(self, bound: int) -> int:
        """A number from 0 to `bound - 1`. Numbers that would favour the low ones are thrown away."""
        fair = _SPAN - _SPAN % bound
        while True:
            if not self._numbers:
                self._numbers = list(struct.unpack(">8I", self.block()))
            number = self._numbers.pop(0)
            if number < fair:
                return number % bound
