"""A report as its reporter and the moderators see it."""

from typing import Annotated

from msgspec import Meta, Struct

from events.instant import Instant
from projections.reports import About, ReportOutcome
from projections.view import Person


class OwnReport(Struct, frozen=True, kw_only=True):
    id: int
    at: Instant
    about: About
    name: Annotated[str, Meta(description="The reported player's, when the report was made")]
    comment: str
    game: str | None
    dispute: int | None
    tournament: str | None
    league: str | None
    message: Annotated[int | None, Meta(description="The id, if the text is a message or an announcement")]
    outcome: Annotated[ReportOutcome | None, Meta(description="Null while it is open")]


class QueuedReport(OwnReport, frozen=True, kw_only=True):
    reporter: Person
    player: Annotated[Person, Meta(description="The reported player, as now named. An empty id is nobody")]
    text: Annotated[str | None, Meta(description="The reported text, or the tournament's name")]
    removed: Annotated[bool, Meta(description="Whether that text has been removed")]


class ReportQueue(Struct, frozen=True):
    reports: list[QueuedReport]
    next: str | None
