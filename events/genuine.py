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
    hash: str
    prev: str
    fits_seal: bool


class _Hashes(Struct, frozen=True, gc=False):
    prev: str
    seal: str | None = None


_decode_hashes = msgspec.json.Decoder(_Hashes).decode


def genuine_entries(stream: str, entries: Sequence[Entry], keys: Sequence[Verifier]) -> dict[int, Genuine]:
    """By `seq`, in order. An entry is genuine if the next one is and names it, or if its receipt holds.

    So an undamaged stream costs one check of a signature, and damage casts doubt only on its own append.
    """
    found: dict[int, Genuine] = {}
    for entry in reversed(entries):
        own_hash, following = digest(entry.body), found.get(entry.seq + 1)
        if (following and following.prev == own_hash) or _is_signed(stream, entry, own_hash, keys):
            hashes = _decode_hashes(entry.body)
            hidden = None if entry.opened is None else digest(entry.opened)
            found[entry.seq] = Genuine(entry, own_hash, hashes.prev, hidden == hashes.seal)
    return dict(reversed(found.items()))


def is_unbroken(genuine: dict[int, Genuine], after: int, last: int) -> bool:
    """Whether these are one chain from just after `after` up to `last`, with all that their seals hide."""
    return (
        len(genuine) == last - after
        and all(after < seq <= last and each.fits_seal for seq, each in genuine.items())
        and all(genuine[seq + 1].prev == genuine[seq].hash for seq in range(after + 1, last))
    )


def _is_signed(stream: str, entry: Entry, own_hash: str, keys: Sequence[Verifier]) -> bool:
    signature = entry.signature
    return signature is not None and any(
        key.verifies(receipt_text(key.name, stream, entry.seq, own_hash), signature)
        for key in keys
        if signature.startswith(key.id)
    )
