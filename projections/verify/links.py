"""Reads a record's entries, and checks that they form one chain and that each opening fits its seal."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import msgspec
from msgspec import Raw, Struct

from events.canonical import canonical, digest
from events.canonical import is_hash as is_hash
from events.catalogue import EVENT_TYPES
from events.chain import NO_HASH
from events.entry import Entry, Envelope, Opening, entry_json, read_event
from events.event import Event
from events.instant import is_instant
from projections.verify.strict_json import quick_loads, strict_loads
from projections.verify.verdict import Faulty

_decode_envelope = msgspec.json.Decoder(Envelope[Raw]).decode
_decode_opening = msgspec.json.Decoder(Opening[Raw]).decode
_is_instant = lru_cache(maxsize=1)(is_instant)  # The events of an append share their time.


class Link(Struct, frozen=True):
    """One entry of a record, as it stands there. Nothing in it is known to be true."""

    seq: int  # its place in the file, whatever it claims
    entry: Entry
    hash: str
    envelope: Envelope[Raw]
    event: Event
    salt: str | None


def read_links(entries: Sequence[Raw]) -> Iterator[Link]:
    """Raises `Faulty` on reaching an entry that cannot be read."""
    for seq, entry in enumerate(entries, 1):
        try:
            yield _read(seq, entry)
        except (ValueError, RecursionError) as error:
            why = str(error).removeprefix(f"event {seq}: ")
            detail = f"This event is damaged, or comes from a later release than this verifier: {why}."
            raise Faulty("unreadable", seq, detail) from None


def _read(seq: int, raw: Raw) -> Link:
    written = bytes(raw)
    entry = _as_served(seq, written) or _entry(seq, strict_loads(written.decode()))
    envelope = _decode_envelope(entry.body)
    if envelope.type not in EVENT_TYPES:
        raise ValueError(f"there is no event of type {envelope.type}")
    if not _is_instant(envelope.at):
        raise ValueError(f"{envelope.at} is not a time as records write it")
    event = read_event(entry)
    salt = _decode_opening(entry.opened).salt if entry.opened else None
    return Link(seq, entry, digest(entry.body), envelope, event, salt)


def _as_served(seq: int, written: bytes) -> Entry | None:
    """An entry that is already in its canonical form has one meaning, and needs no strict reading."""
    try:
        entry = _entry(seq, quick_loads(written))
    except (ValueError, RecursionError):
        return None
    return entry if entry_json(entry, opened=True) == written else None


def _entry(seq: int, value: object) -> Entry:
    if not (isinstance(value, dict) and "event" in value and len(value) == 1 + ("opened" in value)):
        raise ValueError("an entry has `event`, perhaps `opened`, and nothing else")
    return Entry(seq, canonical(value["event"]), canonical(value["opened"]) if "opened" in value else None)


def require_chain(links: Sequence[Link], signed_hash: str | None) -> None:
    """`signed_hash` is what the record's receipt gives for the last event."""
    named = [*(link.envelope.prev for link in links[1:]), signed_hash]
    prev = NO_HASH
    for link, named_as in zip(links, named, strict=False):
        if link.envelope.seq != link.seq:
            detail = "An event is missing here, or out of its place."
            raise Faulty("chain", link.seq, detail, f"event {link.envelope.seq}", f"event {link.seq}")
        if link.envelope.prev != prev:
            # If what follows vouches for this event, it is the one before that was changed.
            if link.seq > 1 and named_as == link.hash:
                raise changed(link.seq - 1, prev, link.envelope.prev)
            detail = "This event does not follow on from the one before."
            raise Faulty("chain", link.seq, detail, f"prev {link.envelope.prev}", f"prev {prev}")
        prev = link.hash


def changed(seq: int, found: str, named: str) -> Faulty:
    detail = "This event was changed after it was written."
    return Faulty("chain", seq, detail, f"hash {found}", f"hash {named}")


def require_seals(links: Sequence[Link]) -> None:
    for link in links:
        if link.entry.opened is not None and digest(link.entry.opened) != link.envelope.seal:
            raise Faulty("seal", link.seq, "What is shown as this event's secret is not what was sealed.")
