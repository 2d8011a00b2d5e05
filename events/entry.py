"""An event as it is stored, and the way back from its bytes."""

from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Struct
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


class _Content(Struct, Generic[Data], frozen=True, gc=False):
    """The part of an envelope or an opening that a fold needs."""

    data: Data


class _Dated(Struct, Generic[Data], frozen=True, gc=False):
    seq: int
    at: Instant
    data: Data
    last: bool = False


class UnreadableEvent(ValueError):
    """The bytes are damaged, or come from a later release."""


def tail(name: str) -> bytes:
    """How every event of a type ends, since `type` is the last key in canonical order."""
    return b':"%b"}' % name.encode()


def _decoders(wrapper: Any, kinds: Mapping[str, type]) -> dict[bytes, Callable[[bytes], Any]]:
    """By the tail, so that an event is parsed once, straight into its type."""
    return {tail(name): msgspec.json.Decoder(wrapper[kind]).decode for name, kind in kinds.items()}


_CONTENTS = _decoders(_Content, EVENT_TYPES)
_DATED = _decoders(_Dated, EVENT_TYPES)
_OPENINGS = _decoders(_Content, OPENED_TYPES)


def read_event(entry: Entry) -> Event:
    body = entry.body
    kind = body[body.rfind(b":") :]
    try:
        event: Event = _CONTENTS[kind](body).data
        if entry.opened is None:
            return event
        return replace(event, opened=_OPENINGS[kind](entry.opened).data)
    except (KeyError, ValueError) as error:
        raise _unreadable(entry, error) from error


def read_entry(entry: Entry) -> Recorded:
    body = entry.body
    kind = body[body.rfind(b":") :]
    try:
        dated = _DATED[kind](body)
        event = dated.data
        if entry.opened is not None:
            event = replace(event, opened=_OPENINGS[kind](entry.opened).data)
    except (KeyError, ValueError) as error:
        raise _unreadable(entry, error) from error
    return Recorded(dated.seq, dated.at, event, dated.last)


def _unreadable(entry: Entry, error: Exception) -> UnreadableEvent:
    if isinstance(error, KeyError):
        name = error.args[0].strip(b':"}').decode(errors="replace")[:50]
        return UnreadableEvent(f"event {entry.seq}: this release cannot read a {name!r} of that form")
    return UnreadableEvent(f"event {entry.seq}: {error}")


def entry_json(entry: Entry, *, opened: bool) -> bytes:
    """The entry as readers get it, with the stored bytes untouched."""
    if opened and entry.opened is not None:
        return b'{"event":%b,"opened":%b}' % (entry.body, entry.opened)
    return b'{"event":%b}' % entry.body
