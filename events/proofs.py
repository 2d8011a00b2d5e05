"""RFC 9162 inclusion and consistency proofs: which hashes make one up, and how it is checked."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from events.merkle import HASH_SIZE, node_hash


class OutOfRange(ValueError):
    """A position or a size lies outside the tree."""


class BadProof(ValueError):
    """A proof does not show what it is meant to."""


class Node(Struct, frozen=True):
    """The complete subtree of 2**level leaves that ends with the leaf at `position`."""

    position: int
    level: int


class Span(Struct, frozen=True):
    """The leaves from `start` up to but not including `stop`. Each hash of a proof covers one span."""

    start: int
    stop: int

    def halves(self) -> tuple["Span", "Span"]:
        """The left one takes the largest power of two that leaves something for the right."""
        middle = self.start + (1 << (self.stop - self.start - 1).bit_length() - 1)
        return Span(self.start, middle), Span(middle, self.stop)

    def nodes(self) -> Iterator[Node]:
        """The complete subtrees whose hashes `merkle.join` turns into this span's."""
        start = self.start
        while start < self.stop:
            level = (self.stop - start).bit_length() - 1
            start += 1 << level
            yield Node(start - 1, level)


def inclusion_spans(position: int, size: int) -> list[Span]:
    """What each hash of the proof covers, from the leaf upwards."""
    if not 0 <= position < size:
        raise OutOfRange(f"a tree of {size} leaves has no position {position}")
    siblings, span = [], Span(0, size)
    while span.stop - span.start > 1:
        left, right = span.halves()
        span, sibling = (left, right) if position < left.stop else (right, left)
        siblings.append(sibling)
    return siblings[::-1]


def consistency_spans(old: int, new: int) -> list[Span]:
    """What each hash of the proof covers, from the old tree's edge upwards."""
    if not 0 <= old <= new:
        raise OutOfRange(f"a tree of {new} leaves cannot extend one of {old}")
    if old == 0:
        return []
    spans, span = [], Span(0, new)
    while span.stop != old:
        left, right = span.halves()
        span, sibling = (left, right) if old <= left.stop else (right, left)
        spans.append(sibling)
    # A span that starts at 0 is the whole old tree, whose root the checker already has.
    if span.start > 0:
        spans.append(span)
    return spans[::-1]


def verify_inclusion(leaf_hash: bytes, position: int, size: int, proof: Sequence[bytes], root: bytes) -> None:
    """Raise `BadProof` unless the tree with this size and root has the leaf at that position."""
    if not 0 <= position < size:
        raise BadProof(f"position {position} is outside the tree of {size} leaves")
    if len(leaf_hash) != HASH_SIZE:
        raise BadProof(f"the leaf's hash is not {HASH_SIZE} bytes long")
    reached = leaf_hash
    for span, sibling in _steps(inclusion_spans(position, size), proof):
        reached = node_hash(sibling, reached) if span.start < position else node_hash(reached, sibling)
    if reached != root:
        raise BadProof("the proof does not lead from the leaf to the root")


def verify_consistency(old: int, new: int, proof: Sequence[bytes], old_root: bytes, new_root: bytes) -> None:
    """Raise `BadProof` unless the new tree starts with the old one, which must not be empty."""
    if old < 1:
        raise BadProof("nothing can be proved from an empty tree")
    if new < old:
        raise BadProof(f"the tree has shrunk from {old} leaves to {new}")
    before = after = old_root
    for span, part in _steps(consistency_spans(old, new), proof):
        if span.stop == old:
            before = after = part
        elif span.stop < old:
            before, after = node_hash(part, before), node_hash(part, after)
        else:
            after = node_hash(after, part)
    if (before, after) != (old_root, new_root):
        raise BadProof("the proof does not lead from the old root to the new one")


def _steps(spans: Sequence[Span], proof: Sequence[bytes]) -> Iterator[tuple[Span, bytes]]:
    if len(proof) != len(spans):
        raise BadProof(f"the proof's length is {len(proof)}, and should be {len(spans)}")
    if any(len(part) != HASH_SIZE for part in proof):
        raise BadProof(f"a hash in the proof is not {HASH_SIZE} bytes long")
    return zip(spans, proof, strict=True)
