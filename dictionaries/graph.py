"""Keeps a word list as a minimised graph in one flat array of 32-bit edges.

    bits 0-5   the letter's code, an index into `letters`
    bit  6     ACCEPTS: a word ends with this letter
    bit  7     LAST: this is its node's last edge
    bits 8-31  the index of the child node's first edge, or 0 if nothing follows

A node is a run of edges in the order of their codes. Edge 0 belongs to no node: its child is the root, so
a walk starts at `edges[0] >> CHILD_SHIFT`, which is also `WordGraph.root`.
"""

import hashlib
import mmap
import struct
import sys
from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Self

LETTER_MASK = 0x3F
ACCEPTS = 0x40
LAST = 0x80
CHILD_SHIFT = 8

MOST_LETTERS = LETTER_MASK + 1
MOST_EDGES = 1 << (32 - CHILD_SHIFT)
LONGEST_WORD = 255

# Signature, the list's SHA-256, words, edges, and the letters in UTF-8 padded with NUL. The edges follow.
_HEADER = struct.Struct(f"<8s32sII{4 * MOST_LETTERS}s")
_SIGNATURE = b"VORTOJ\x00\x01"
_NO_DIGEST = bytes(32)
_CODE_OF_BYTE = bytes(byte & LETTER_MASK for byte in range(256))
_LAST_OF_BYTE = bytes(byte & LAST for byte in range(256))


def canonical_bytes(words: Iterable[str]) -> bytes:
    """Return the bytes that identify a list of lower-case NFC words: one a line, in code-point order."""
    if isinstance(words, WordGraph):
        return b"".join(words.chunks())
    return "\n".join([*sorted(set(words)), ""]).encode()


def list_hash(words: Iterable[str]) -> str:
    """Return a word list's identity: the SHA-256 of its canonical bytes, in hex."""
    return hashlib.sha256(canonical_bytes(words)).hexdigest()


def letters_of(words: Sequence[str], beside: str = "") -> str:
    """Return the letters in the order of their codes. Raise ValueError if no graph can hold these words."""
    letters = "".join(sorted(set("".join(words) + beside)))
    if len(letters) > MOST_LETTERS:
        raise ValueError(f"The words use {len(letters)} letters; at most {MOST_LETTERS} are possible.")
    if "\n" in letters or "\0" in letters or not all(0 < len(word) <= LONGEST_WORD for word in words):
        raise ValueError(f"A word is one line of 1 to {LONGEST_WORD} letters.")
    return letters


class WordGraph:
    """An immutable set of lower-case NFC words."""

    def __init__(self, stored: bytes | mmap.mmap) -> None:
        if len(stored) < _HEADER.size or stored[: len(_SIGNATURE)] != _SIGNATURE:
            raise ValueError("This is not a word graph.")
        _, digest, words, edges, letters = _HEADER.unpack_from(stored)
        if not edges or len(stored) != _HEADER.size + 4 * edges:
            raise ValueError("This word graph is not of the length that its header gives.")
        self.letters: str = letters.rstrip(b"\0").decode()
        self.edges = _little_endian(memoryview(stored)[_HEADER.size :].cast("I"))
        self.root: int = self.edges[0] >> CHILD_SHIFT
        self._stored = stored
        self._digest: bytes = digest
        self._length: int = words
        self._code_of = {letter: code for code, letter in enumerate(self.letters)}
        # With each edge's low byte apart, `bytes.find` scans a node in place of a Python loop.
        low_bytes = stored[_HEADER.size :: 4]
        self._codes = low_bytes.translate(_CODE_OF_BYTE)
        self._lasts = low_bytes.translate(_LAST_OF_BYTE)

    @classmethod
    def build(cls, words: Iterable[str]) -> Self:
        """Build the graph of words given in any order. The same set always gives the same bytes."""
        ordered = sorted(set(words))
        letters = letters_of(ordered)
        digest = bytes.fromhex(list_hash(ordered))
        return cls.from_edges(_minimise(ordered, letters), letters, len(ordered), digest)

    @classmethod
    def from_edges(cls, edges: "array[int]", letters: str, words: int, digest: bytes = _NO_DIGEST) -> Self:
        header = _HEADER.pack(_SIGNATURE, digest, words, len(edges), letters.encode())
        return cls(header + _little_endian(memoryview(edges)).tobytes())

    @cached_property
    def hash(self) -> str:
        """Its `list_hash`, as the header records it. With none recorded, every word has to be spelled out."""
        if self._digest != _NO_DIGEST:
            return self._digest.hex()
        hashed = hashlib.sha256()
        for chunk in self.chunks():
            hashed.update(chunk)
        return hashed.hexdigest()

    @classmethod
    def from_bytes(cls, stored: bytes) -> Self:
        return cls(stored)

    def to_bytes(self) -> bytes:
        digest = bytes.fromhex(self.hash)
        return _SIGNATURE + digest + self._stored[len(_SIGNATURE) + len(digest) :]

    @classmethod
    def from_file(cls, path: Path) -> Self:
        """Map the file into memory, so that all processes share one copy."""
        with path.open("rb") as file:
            return cls(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))

    def __contains__(self, word: str) -> bool:
        return bool(self._follow(word) & ACCEPTS)

    def completions(self, start: str) -> list[str]:
        """List the letters that, added to `start`, make a longer word."""
        below = self._node(self._follow(start) >> CHILD_SHIFT)
        return b"".join(self._endings(edge, {}) for edge in below).decode().split("\n")[1:]

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[str]:
        for chunk in self.chunks():
            yield from chunk.decode().split("\n")[:-1]

    def __reduce__(self) -> tuple[type[Self], tuple[bytes]]:
        return type(self), (self.to_bytes(),)

    def chunks(self) -> Iterator[bytes]:
        """Yield the canonical bytes in pieces, one for each first letter."""
        known: dict[int, bytes] = {}
        for edge in self._node(self.root):
            yield self._endings(edge, known)[1:] + b"\n"

    def _follow(self, word: str) -> int:
        """Return the edge of the word's last letter, or 0 if no word starts so."""
        edges, code_of, find_code, find_last = self.edges, self._code_of, self._codes.find, self._lasts.find
        edge = edges[0]
        for letter in word:
            node = edge >> CHILD_SHIFT
            if not node or letter not in code_of:
                return 0
            at = find_code(code_of[letter], node, find_last(LAST, node) + 1)
            if at < 0:
                return 0
            edge = edges[at]
        return edge

    def _node(self, node: int) -> Iterable[int]:
        return self.edges[node : self._lasts.find(LAST, node) + 1] if node else ()

    def _endings(self, edge: int, known: dict[int, bytes]) -> bytes:
        """Spell out every way to end a word from this edge on, each after a newline."""
        child = edge >> CHILD_SHIFT
        below = known.get(child)
        if below is None:
            below = b"".join([self._endings(next_edge, known) for next_edge in self._node(child)])
            if len(below) < 2048:  # Small nodes are the shared ones; keeping the rest only costs memory.
                known[child] = below
        start = b"\n" + self.letters[edge & LETTER_MASK].encode()
        return (start if edge & ACCEPTS else b"") + below.replace(b"\n", start)


class Nodes:
    """The edges of a graph that is being written. Equal nodes are stored once."""

    def __init__(self, edges: "array[int]") -> None:
        self.edges = edges
        self._stored: dict[tuple[int, ...], int] = {(): 0}

    def store(self, node: list[int]) -> int:
        """Return the bits by which an edge points at this node."""
        edges = self.edges
        index = self._stored.setdefault(tuple(node), len(edges))
        if index == len(edges):
            if index + len(node) > MOST_EDGES:
                raise ValueError(
                    f"The words share too few beginnings and endings to fit in {MOST_EDGES:,} letters."
                )
            edges.extend(node)
            edges[-1] |= LAST
        return index << CHILD_SHIFT

    def edges_of(self, node: int) -> Iterator[int]:
        while node:
            yield (edge := self.edges[node])
            node = 0 if edge & LAST else node + 1


def _minimise(ordered: list[str], letters: str) -> "array[int]":
    """Lay sorted words out as edges (the method of Daciuk and others, 2000)."""
    code_of = {letter: code for code, letter in enumerate(letters)}
    edges = array("I", [LAST])
    store = Nodes(edges).store
    path: list[list[int]] = [[]]  # The nodes along the previous word, which may still gain edges.
    previous = ""
    for word in [*ordered, ""]:
        shared = len(previous)
        while not word.startswith(previous[:shared]):
            child = store(path.pop())
            path[-1][-1] |= child
            shared -= 1
        for letter in word[shared:]:
            path[-1].append(code_of[letter])
            path.append([])
        if word:
            path[-2][-1] |= ACCEPTS
        previous = word
    root = store(path[0])
    edges[0] |= root
    return edges


def _little_endian(edges: memoryview) -> memoryview:
    """Convert between this machine's byte order and the file's, either way."""
    if sys.byteorder == "little":
        return edges
    swapped = array("I", edges)
    swapped.byteswap()
    return memoryview(swapped)
