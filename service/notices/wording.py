"""Puts notices into words, for the inbox and for mail alike."""

from collections.abc import Collection, Mapping, Sequence
from typing import Annotated

from msgspec import Meta, Struct

from events.instant import Instant, moment
from events.store.database import Database
from projections.notices import REMINDERS, Notice, NoticeKind, NoticeOutcome, wording_of
from projections.texts import texts_to_show
from projections.view import Person, person
from service.people.directory import Directory

_OUTCOMES: dict[NoticeOutcome | None, str] = {
    "won": "you won",
    "drawn": "you share first place",
    "lost": "you lost",
    "stands": "the result stands",
    "changed": "the result is changed",
    "void": "the game is void",
}


class ShownNotice(Struct, frozen=True, kw_only=True):
    id: str
    kind: NoticeKind
    at: Instant
    read: bool
    text: Annotated[str, Meta(description="In English. The other fields are for saying it otherwise")]
    path: Annotated[str, Meta(description="Of its page in the web client")]
    game: str | None
    tournament: str | None
    title: Annotated[str | None, Meta(description="The tournament's name")]
    ruleset: str
    people: Annotated[list[Person], Meta(description="Whoever invites you, or else the other players")]
    outcome: NoticeOutcome | None
    deadline: Instant | None
    reason: Annotated[str | None, Meta(description="Why a deadline was extended")]
    key: Annotated[str | None, Meta(description="The key that has signed in your name for the first time")]
    first_key: Annotated[bool, Meta(description="Whether no other had before")]
    reminder: Annotated[bool, Meta(description="If so, it goes away when its turn is over")]


async def show(
    db: Database, directory: Directory, notices: Sequence[Notice], read: Collection[str] = ()
) -> list[ShownNotice]:
    names = await directory.names({player for notice in notices for player in notice.people})
    hashes = {text for notice in notices for text in (notice.title, notice.reason) if text}
    texts = await texts_to_show(db, hashes)
    return [
        _shown(
            notice,
            [person(player, names) for player in notice.people],
            texts,
            notice.id in read,
        )
        for notice in notices
    ]


def _shown(notice: Notice, people: list[Person], texts: Mapping[str, str], read: bool) -> ShownNotice:
    title, reason = texts.get(notice.title or ""), texts.get(notice.reason or "")
    wording = wording_of(notice.kind, first_key=notice.first_key)
    text = wording.sentence.format(
        ruleset=notice.ruleset.capitalize(),
        people=", ".join(other.name for other in people),
        deadline=notice.deadline and f"{moment(notice.deadline):%Y-%m-%d %H:%M} UTC",
        outcome=_OUTCOMES.get(notice.outcome),
        title=title,
        reason=reason,
        key=notice.key and notice.key[:8],
    )
    is_game = wording.about == "game" and not notice.in_tournament
    return ShownNotice(
        id=notice.id,
        kind=notice.kind,
        at=notice.at,
        read=read,
        text=text,
        path=f"/games/{notice.stream}" if is_game else f"/tournaments/{notice.stream}",
        game=notice.stream if is_game else None,
        tournament=None if is_game else notice.stream,
        title=title,
        ruleset=notice.ruleset,
        people=people,
        outcome=notice.outcome,
        deadline=notice.deadline,
        reason=reason,
        key=notice.key,
        first_key=notice.first_key,
        reminder=notice.kind in REMINDERS,
    )
