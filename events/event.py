"""What every event type is made of."""

from typing import NewType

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
