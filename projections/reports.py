"""What a report is about and how it ends, for the queue, the moderators' log and notices alike."""

from typing import Literal, TypeAlias

from msgspec import Struct

from events.event import PlayerId

About: TypeAlias = Literal["name", "player", "text", "tournament"]
ReportOutcome: TypeAlias = Literal["acted", "dismissed"]

NO_AUTHOR = PlayerId("")  # of a text that has outlasted its author's account


class Subject(Struct, frozen=True):
    """`player` is whoever bears the name or wrote the text. The other fields say where a text stands."""

    about: About
    player: PlayerId
    text: str | None = None  # its hash
    game: str | None = None
    dispute: int | None = None
    tournament: str | None = None
    league: str | None = None
    message: int | None = None  # in place of `text`, since no event holds its hash


class ClosedReport(Struct, frozen=True):
    number: int
    about: About
    outcome: ReportOutcome
