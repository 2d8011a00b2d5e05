"""What a report is about, as it is stored and as its readers see it."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from events.event import PlayerId
from events.instant import Instant
from projections.view import Person

About: TypeAlias = Literal["name", "player", "text", "tournament"]
ReportOutcome: TypeAlias = Literal["acted", "dismissed"]


class Subject(Struct, frozen=True):
    """`player` is whoever bears the name or wrote the text. The other fields say where a text stands."""

    about: About
    player: PlayerId
    text: str | None = None  # its hash
    game: str | None = None
    dispute: int | None = None
    tournament: str | None = None


class OwnReport(Struct, frozen=True, kw_only=True):
    id: int
    at: Instant
    about: About
    name: Annotated[str, Meta(description="The reported player's, when the report was made")]
    comment: str
    game: str | None
    dispute: int | None
    tournament: str | None
    outcome: Annotated[ReportOutcome | None, Meta(description="Null while it is open")]


class QueuedReport(OwnReport, frozen=True, kw_only=True):
    reporter: Person
    player: Annotated[Person, Meta(description="The reported player, under their present name")]
    text: Annotated[str | None, Meta(description="The reported text, or the tournament's name")]
    removed: Annotated[bool, Meta(description="Whether that text has been removed")]


class ReportQueue(Struct, frozen=True):
    reports: list[QueuedReport]
    next: str | None
