"""Tells the stored entries that the server wrote from those that have been altered or put in since."""

from collections.abc import Sequence

import msgspec
from msgspec import Struct

from events.canonical import digest
from events.entry import Entry
from events.notes import Verifier
from events.receipt import receipt_text


class Genuine(Struct, frozen=True, gc=False):
    """An entry whose public bytes the server signed. What is stored behind its seal may still be false."""

    entry: Entry
    fits_seal: bool = True

    @property
    def hash(self) -> str:
        return digest(self.entry.body)


class _Hashes(Struct, frozen=True, gc=False):
    seq: int
    prev: str
    seal: str | None = None


_decode_hashes = msgspec.json.Decoder(_Hashes).decode


def is_unbroken(
    stream: str, entries: Sequence[Entry], keys: Sequence[Verifier], after: int = 0, prev: str | None = None
) -> bool:
    """Whether these are one chain from just after `after`, with all that their seals hide.

    One signature, on the last, vouches for them all. `prev` is the hash of event `after`, if it is known.
    """
    for seq, entry in enumerate(entries, after + 1):
        try:
            hashes = _decode_hashes(entry.body)
        except (ValueError, RecursionError):
            return False
        if (
            not seq == entry.seq == hashes.seq
            or hashes.seal != _seal(entry)
            or (prev and hashes.prev != prev)
        ):
            return False
        prev = digest(entry.body)
    return not entries or _is_signed(stream, entries[-1], keys)


def genuine_entries(stream: str, entries: Sequence[Entry], keys: Sequence[Verifier]) -> dict[int, Genuine]:
    """By `seq`, in order. An entry is genuine if the next one is and names it, or if its receipt holds.

    So damage casts doubt only on its own append.
    """
    found: dict[int, Genuine] = {}
    named: dict[int, str] = {}
    for entry in reversed(entries):
        if named.get(entry.seq) == digest(entry.body) or _is_signed(stream, entry, keys):
            hashes = _decode_hashes(entry.body)
            found[entry.seq], named[entry.seq - 1] = Genuine(entry, hashes.seal == _seal(entry)), hashes.prev
    return dict(reversed(found.items()))


def _seal(entry: Entry) -> str | None:
    return None if entry.opened is None else digest(entry.opened)


def _is_signed(stream: str, entry: Entry, keys: Sequence[Verifier]) -> bool:
    signature = entry.signature
    return signature is not None and any(
        key.verifies(receipt_text(key.name, stream, entry.seq, digest(entry.body)), signature) for key in keys
    )
