"""What every event type is made of."""

from collections.abc import Iterable
from typing import NewType, TypeVar

import msgspec

PlayerId = NewType("PlayerId", str)


class Fact(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """A stored value. A field with a default is left out of the bytes while it has that value."""


class Event(Fact, frozen=True):
    """Something that happened. The class's name is the stored `type`, and its fields are the `data`."""


class SealedEvent(Event, frozen=True):
    """An event with a field `opened`, which is stored apart and is None for a reader who may not see it."""


class Secret(Fact, frozen=True):
    """32 bytes in hex, from which a stream's salts and deal are derived."""

    secret: str


Wanted = TypeVar("Wanted", bound=Event)


def find_event(events: Iterable[Event], *types: type[Wanted]) -> Wanted | None:
    """The first of any of these types. An event's place in its append differs from format to format."""
    for event in events:
        if isinstance(event, types):
            return event
    return None
