"""Who may rule on disputes: the state and the rules of the stream `arbiters`."""

from typing import TypeAlias, assert_never

from msgspec import Struct

from events.arbiters import ArbiterEvent, ArbiterGranted, ArbiterRevoked
from events.event import Event, PlayerId
from games.refusals import NotAllowed, WrongMoment

Arbiters: TypeAlias = frozenset[PlayerId]

NOBODY: Arbiters = frozenset()


class Grant(Struct, frozen=True):
    player: PlayerId


class Revoke(Struct, frozen=True):
    player: PlayerId


class AlreadyArbiter(WrongMoment):
    message = "That player is already an arbiter."


class NotArbiter(NotAllowed):
    message = "This is for arbiters only."


def decide(arbiters: Arbiters, command: Grant | Revoke) -> list[Event]:
    match command:
        case Grant(player):
            if player in arbiters:
                raise AlreadyArbiter
            return [ArbiterGranted(player)]
        case Revoke(player):
            require_arbiter(arbiters, player)
            return [ArbiterRevoked(player)]
        case _:
            assert_never(command)


def evolve(arbiters: Arbiters | None, event: Event) -> Arbiters:
    if not isinstance(event, ArbiterEvent):
        raise ValueError(f"{type(event).__name__} is not an event of the arbiters.")
    match event:
        case ArbiterGranted(player):
            return (arbiters or NOBODY) | {player}
        case ArbiterRevoked(player):
            return (arbiters or NOBODY) - {player}
        case _:
            assert_never(event)


def require_arbiter(arbiters: Arbiters, player: PlayerId) -> None:
    if player not in arbiters:
        raise NotArbiter
