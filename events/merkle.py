"""The hashes of an RFC 9162 Merkle tree, and a frontier that grows it leaf by leaf."""

from collections.abc import Sequence
from hashlib import sha256

from msgspec import Struct

HASH_SIZE = 32
EMPTY_ROOT = sha256().digest()


def leaf_hash(leaf: bytes) -> bytes:
    return sha256(b"\x00" + leaf).digest()


def node_hash(left: bytes, right: bytes) -> bytes:
    return sha256(b"\x01" + left + right).digest()


def join(peaks: Sequence[bytes]) -> bytes:
    """The root over neighbouring complete subtrees, given their hashes, largest first."""
    if not peaks:
        return EMPTY_ROOT
    root = peaks[-1]
    for peak in reversed(peaks[:-1]):
        root = node_hash(peak, root)
    return root


class Frontier(Struct):
    """All that is needed to extend a tree: one complete subtree's hash for each bit set in its size.

    It is saved and read back as any Struct is, and a saved one of the wrong shape is refused.
    """

    size: int = 0
    peaks: list[bytes] = []  # largest first

    def __post_init__(self) -> None:
        if self.size < 0 or [len(peak) for peak in self.peaks] != [HASH_SIZE] * self.size.bit_count():
            raise ValueError(f"these are not the hashes of a tree of {self.size} leaves")

    @property
    def root(self) -> bytes:
        return join(self.peaks)

    def append(self, leaf: bytes) -> list[bytes]:
        """Add a leaf, and return the hash of each subtree that it completes, its own first."""
        completed = [leaf_hash(leaf)]
        carry = self.size
        while carry & 1:
            completed.append(node_hash(self.peaks.pop(), completed[-1]))
            carry >>= 1
        self.peaks.append(completed[-1])
        self.size += 1
        return completed
