"""The events of the one public stream that says who may rule on disputes."""

from typing import TypeAlias

from events.event import Event, PlayerId

ARBITERS_STREAM = "arbiters"


class ArbiterGranted(Event, frozen=True):
    player: PlayerId


class ArbiterRevoked(Event, frozen=True):
    player: PlayerId


ArbiterEvent: TypeAlias = ArbiterGranted | ArbiterRevoked
