"""An event as it is stored, and the way back from its bytes."""

from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from events.catalogue import EVENT_TYPES, OPENED_TYPES
from events.event import Event
from events.instant import Instant

Data = TypeVar("Data")


class Entry(Struct, frozen=True, gc=False):
    seq: int
    body: bytes  # the canonical bytes of the public Envelope
    opened: bytes | None = None  # the canonical bytes of the Opening behind its seal
    signature: bytes | None = None  # of the receipt, on the last entry of an append


class Envelope(Struct, Generic[Data], frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """The public form of an event: what is hashed and chained."""

    stream: str
    seq: int
    prev: str
    at: Instant
    type: str
    data: Data
    seal: str | None = None
    last: bool = False


class Opening(Struct, Generic[Data], frozen=True, forbid_unknown_fields=True, gc=False):
    """What a seal hides. The salt keeps a rack from being guessed from its hash."""

    data: Data
    salt: str


class Recorded(Struct, frozen=True, gc=False):
    """An event with its place in its stream."""

    seq: int
    at: Instant
    event: Event
    last: bool


class _Content(Struct, frozen=True, gc=False):
    """The part of an envelope that a fold needs."""

    type: str
    data: Raw


class UnreadableEvent(ValueError):
    """The bytes are damaged, or come from a later release."""


def _opening_of(kind: Any) -> Any:
    return Opening[kind]


_decode_content = msgspec.json.Decoder(_Content).decode
_decode_envelope = msgspec.json.Decoder(Envelope[Raw]).decode
_DATA_DECODERS = {name: msgspec.json.Decoder(kind).decode for name, kind in EVENT_TYPES.items()}
_OPENING_DECODERS = {
    name: msgspec.json.Decoder(_opening_of(kind)).decode for name, kind in OPENED_TYPES.items()
}


def read_event(entry: Entry) -> Event:
    try:
        content = _decode_content(entry.body)
        event = _DATA_DECODERS[content.type](content.data)
        if entry.opened is None:
            return event
        return replace(event, opened=_OPENING_DECODERS[content.type](entry.opened).data)
    except (KeyError, ValueError) as error:
        raise _unreadable(entry, error) from error


def read_entry(entry: Entry) -> Recorded:
    try:
        envelope = _decode_envelope(entry.body)
        event = _DATA_DECODERS[envelope.type](envelope.data) if entry.opened is None else None
    except (KeyError, ValueError) as error:
        raise _unreadable(entry, error) from error
    return Recorded(envelope.seq, envelope.at, event or read_event(entry), envelope.last)


def _unreadable(entry: Entry, error: Exception) -> UnreadableEvent:
    why = f"this release cannot read a {error} of that form" if isinstance(error, KeyError) else error
    return UnreadableEvent(f"event {entry.seq}: {why}")


def entry_json(entry: Entry, *, opened: bool) -> bytes:
    """The entry as readers get it, with the stored bytes untouched."""
    if opened and entry.opened is not None:
        return b'{"event":%b,"opened":%b}' % (entry.body, entry.opened)
    return b'{"event":%b}' % entry.body
