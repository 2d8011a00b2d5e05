"""The one spelling of each action, which is what a player signs however the request spells it."""

from typing import TypeAlias

from events.canonical import canonical, digest
from events.event import Fact
from events.game import LaidTile, Seat, Tiles


class _Form(Fact, frozen=True, tag_field="type"):
    @property
    def digest(self) -> str:
        return digest(canonical(self))


class JoinForm(_Form, frozen=True, tag="join"):
    entropy: str
    locked: bool = False


class PlaceForm(_Form, frozen=True, tag="place"):
    turn: int
    tiles: tuple[LaidTile, ...]  # row by row, and from left to right


class SwapForm(_Form, frozen=True, tag="swap"):
    turn: int
    tiles: Tiles  # in code-point order
    nonce: str  # Without it, anyone could find the tiles by hashing every possible swap.


class PassForm(_Form, frozen=True, tag="pass"):
    turn: int


class SurrenderForm(_Form, frozen=True, tag="surrender"):
    pass


class TimeForm(_Form, frozen=True, tag="time"):
    seat: Seat
    seconds: int


class AllowForm(_Form, frozen=True, tag="allow"):
    word: str  # in capitals and NFC


class WithdrawForm(_Form, frozen=True, tag="withdraw"):
    pass


ExactForm: TypeAlias = (
    JoinForm | PlaceForm | SwapForm | PassForm | SurrenderForm | TimeForm | AllowForm | WithdrawForm
)
