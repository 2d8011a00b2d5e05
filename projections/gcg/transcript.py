"""What a GCG file says, line by line, before any rule is applied to it."""

from typing import Literal, TypeAlias

from msgspec import Struct

Kind: TypeAlias = Literal["play", "swap", "pass", "withdrawal", "challenge", "time", "gain", "loss"]

TURNS: tuple[Kind, ...] = ("play", "swap", "pass")
ON_BOARD = "."
RACK_KEYWORDS = ("rack1", "rack2")


class BadGcg(ValueError):
    """The message names the cause, and reads well after the file's name."""

    def __init__(self, why: str, line: int = 0) -> None:
        super().__init__(f"line {line}: {why}" if line else why)


class Player(Struct, frozen=True):
    nickname: str
    name: str


class Pragma(Struct, frozen=True):
    keyword: str
    text: str
    line: int = 0


class Event(Struct, frozen=True, kw_only=True):
    """`gain` and `loss` are the points for a rack that is left at the end."""

    player: int  # 0 for #player1
    kind: Kind
    rack: str = ""  # often partial or missing
    square: str = ""
    tiles: str = ""  # played, swapped (or how many) or left
    points: int = 0
    total: int | None = None
    line: int = 0


class Finding(Struct, frozen=True):
    line: int | None
    message: str


class Transcript(Struct, frozen=True):
    players: tuple[Player, ...]
    lines: tuple[Pragma | Event, ...]
    remarks: tuple[Finding, ...] = ()  # on how it was read

    @property
    def events(self) -> list[Event]:
        return [line for line in self.lines if isinstance(line, Event)]

    @property
    def pragmas(self) -> list[Pragma]:
        return [line for line in self.lines if isinstance(line, Pragma)]
