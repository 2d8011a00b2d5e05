"""Finds what a request reports, if its sender may read that."""

from collections.abc import Iterator
from typing import Annotated, Literal, TypeAlias, assert_never

from msgspec import Meta, Struct

from events.event import PlayerId
from events.store.database import Database
from games.league.state import League
from games.refusals import AgainstRules
from games.tournament.state import Tournament
from projections.dispute_shapes import Dispute, ShownText
from projections.reports import NO_AUTHOR, About, Subject
from service.disputes.feature import Arbitration
from service.log.journal import Journal
from service.paging import Position
from service.people.directory import Directory
from service.play.new_games import Name, Who
from service.refusals import NotFound
from service.talk.circles import Circles


class OperatorsText(AgainstRules):
    message = "The operator wrote this text, so there is no player to report."


class Reporting(Struct, frozen=True, kw_only=True, tag_field="about", forbid_unknown_fields=True):
    comment: Annotated[str, Meta(description="What is wrong. The reported player never reads it")]


class NameReport(Reporting, frozen=True, tag="name"):
    player: Who


class PlayerReport(Reporting, frozen=True, tag="player"):
    player: Who


class TextReport(Reporting, frozen=True, tag="text"):
    game: Name
    text: Annotated[Name, Meta(description="The `hash` of a statement, a reason or a question")]


class TournamentReport(Reporting, frozen=True, tag="tournament"):
    tournament: Annotated[Name, Meta(description="The id of the tournament")]
    part: Literal["name", "description", "reason"] = "name"
    entrant: Annotated[Who | None, Meta(description="Whose disqualification the `reason` is for")] = None


class LeagueReport(Reporting, frozen=True, tag="league"):
    league: Annotated[Name, Meta(description="The id of the league")]
    part: Literal["name", "description"] = "name"


class MessageReport(Reporting, frozen=True, tag="message"):
    message: Annotated[Position, Meta(description="The id of a message or an announcement")]


NewReport: TypeAlias = (
    NameReport | PlayerReport | TextReport | TournamentReport | LeagueReport | MessageReport
)


class SubjectFinder:
    def __init__(
        self,
        db: Database,
        directory: Directory,
        tournaments: Journal[Tournament],
        leagues: Journal[League],
        circles: Circles,
    ) -> None:
        self._db = db
        self._directory = directory
        self._tournaments = tournaments
        self._leagues = leagues
        self._circles = circles

    async def find(self, wanted: NewReport, reader: PlayerId, arbitration: Arbitration) -> Subject:
        match wanted:
            case NameReport():
                return Subject("name", await self._id_of(wanted.player))
            case PlayerReport():
                return Subject("player", await self._id_of(wanted.player))
            case TextReport(game=game, text=text):
                readable = await _readable_texts(arbitration, game, reader)
                if text not in readable:
                    raise NotFound(what="text")
                if (author := await self._author_of(text)) == NO_AUTHOR:
                    raise OperatorsText
                return Subject("text", author, text, game, readable[text])
            case TournamentReport():
                return await self._subject_of(wanted)
            case LeagueReport(league=stream):
                league = (await self._leagues.current(stream)).state
                shown = league.terms.name if wanted.part == "name" else league.description
                return Subject("text", await self._author_of(shown or ""), shown, league=stream)
            case MessageReport():
                return await self._message(wanted.message, reader)
            case _:
                assert_never(wanted)

    async def _subject_of(self, wanted: TournamentReport) -> Subject:
        tournament = (await self._tournaments.current(wanted.tournament)).state
        text = tournament.terms.name if wanted.part == "name" else tournament.description
        if wanted.part == "reason":
            entrant = PlayerId(wanted.entrant or "")
            if entrant and entrant not in tournament.disqualified:
                entrant = await self._id_of(entrant)
            text = barred.reason if (barred := tournament.disqualified.get(entrant)) else None
        if text is None:
            raise NotFound(what="text")
        about: About = "tournament" if wanted.part == "name" else "text"
        return Subject(about, await self._author_of(text), text, tournament=wanted.tournament)

    async def _message(self, message: int, reader: PlayerId) -> Subject:
        """One that was delivered to them, even if they have hidden it since by a block or a mute."""
        row = await self._db.fetchrow(
            """SELECT place, stream, author FROM messages WHERE id = $1
               AND NOT EXISTS (SELECT FROM withheld_messages WHERE message = $1 AND player = $2)""",
            message,
            reader,
        )
        if row is None or reader not in (await self._circles.find(row["place"], row["stream"])).members:
            raise NotFound(what="message")
        return Subject("text", row["author"], message=message, **{row["place"]: row["stream"]})

    async def _id_of(self, name_or_id: str) -> PlayerId:
        return (await self._directory.require(name_or_id)).id

    async def _author_of(self, text: str) -> PlayerId:
        row = await self._db.fetchrow("SELECT author FROM texts WHERE hash = $1 AND NOT removed", text)
        if row is None:
            raise NotFound(what="text")
        return PlayerId(row["author"] or NO_AUTHOR)


async def _readable_texts(arbitration: Arbitration, game: str, reader: PlayerId) -> dict[str, int | None]:
    """The hash of each text that the game's pages show this reader, with its dispute if it has one."""
    readable: dict[str, int | None] = {each.reason.hash: None for each in await arbitration.extensions(game)}
    for dispute in (await arbitration.disputes(game, reader)).disputes:
        readable |= {text.hash: dispute.id for text in _texts_in(dispute)}
    return readable


def _texts_in(dispute: Dispute) -> Iterator[ShownText]:
    yield from (said.statement for said in dispute.statements or ())
    yield from (asked.question for asked in dispute.questions or ())
    yield from (ruling.reason for ruling in dispute.rulings)
    if dispute.reason:
        yield dispute.reason
