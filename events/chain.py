"""Seals the events of one decision and chains them onto a stream."""

import hmac
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from events.canonical import canonical, digest
from events.entry import Entry, Envelope, Opening
from events.event import Event, SealedEvent
from events.instant import Instant
from events.notes import Signer, note
from events.receipt import receipt_text

NO_HASH = "0" * 64


class Head(Struct, frozen=True, gc=False):
    """The last event of a stream. By default the stream is empty."""

    stream: str
    seq: int = 0
    hash: str = NO_HASH
    at: Instant = Instant("")


def salt(secret: str, seq: int) -> str:
    return hmac.digest(bytes.fromhex(secret), b"salt\0" + seq.to_bytes(4, "big"), "sha256").hex()


def chain(head: Head, events: Sequence[Event], at: Instant, secret: str | None) -> tuple[list[Entry], Head]:
    """The entries of one append, and the head after them. Only sealed events need the stream's secret."""
    entries = []
    seq, prev = head.seq, head.hash
    last = seq + len(events)
    for event in events:
        seq += 1
        opened = seal = None
        if isinstance(event, SealedEvent):
            hidden = getattr(event, "opened", None)
            if secret is None or hidden is None:
                raise ValueError(f"{type(event).__name__} cannot be sealed without its secrets")
            opened = canonical(Opening(hidden, salt(secret, seq)))
            seal = digest(opened)
            event = replace(event, opened=None)
        body = canonical(Envelope(head.stream, seq, prev, at, type(event).__name__, event, seal, seq == last))
        entries.append(Entry(seq, body, opened))
        prev = digest(body)
    return entries, Head(head.stream, seq, prev, at)


def sign(entries: list[Entry], head: Head, signer: Signer) -> list[Entry]:
    """The same append, with its receipt's signature on the last entry."""
    signature = signer.signature(receipt_text(signer.name, head.stream, head.seq, head.hash))
    return [*entries[:-1], replace(entries[-1], signature=signature)]


def receipt_for(origin: str, stream: str, last: Entry) -> str:
    """The receipt that was given for the append that ends with this entry."""
    if last.signature is None:
        raise ValueError(f"event {last.seq} does not end an append")
    return note(receipt_text(origin, stream, last.seq, digest(last.body)), origin, last.signature)
