"""Reads the log and the open invitations, with each person under their present name."""

from typing import Annotated

from asyncpg import Record
from msgspec import Meta, Struct

from events.event import PlayerId
from events.instant import Instant, instant
from events.store.database import Database
from projections.players.people import read_people
from projections.reports import ClosedReport
from projections.view import Names, Person, person
from service.moderation.log import Act
from service.paging import Paging, cut

ByWhom = Annotated[Person | None, Meta(description="Null for the operator")]
Reason = Annotated[str | None, Meta(description="Null if the operator gave none, or after an erasure")]


class LoggedAct(Struct, frozen=True):
    number: int
    at: Instant
    moderator: ByWhom
    act: Act
    target: Person | None
    reason: Reason
    old_name: str | None
    new_name: str | None
    places: Annotated[int | None, Meta(description="The sign-ups that invitations were for, or had left")]
    report: Annotated[ClosedReport | None, Meta(description="The one that was closed")]


class ModerationLog(Struct, frozen=True):
    entries: list[LoggedAct]
    next: str | None


class SignUpInvitation(Struct, frozen=True):
    number: int
    maker: ByWhom
    reason: Reason
    uses: Annotated[int, Meta(description="That are left")]
    expires: Instant


class SignUpInvitations(Struct, frozen=True):
    invitations: list[SignUpInvitation]
    next: str | None


async def log_page(db: Database, player: PlayerId | None, paging: Paging) -> ModerationLog:
    found = await logged_acts(db, player, paging.after, paging.limit + 1)
    return ModerationLog(*cut(found, paging.limit, lambda act: act.number))


async def logged_acts(
    db: Database, player: PlayerId | None, after: int | None = None, limit: int | None = None
) -> list[LoggedAct]:
    """Newest first: all, or those done to or by one player."""
    rows = await db.fetch(
        """SELECT entry, at, moderator, act, target, reason, old_name, new_name, places,
                  report, about, outcome
           FROM moderation_log LEFT JOIN moderation_reasons USING (entry) LEFT JOIN renames USING (entry)
           WHERE ($1::text IS NULL OR moderator = $1 OR target = $1) AND ($2::bigint IS NULL OR entry < $2)
           ORDER BY entry DESC LIMIT $3""",
        player,
        after,
        limit,
    )
    names = await _names_in(db, rows, "moderator", "target")
    return [
        LoggedAct(
            number=row["entry"],
            at=row["at"],
            moderator=_named(row["moderator"], names),
            act=row["act"],
            target=_named(row["target"], names),
            reason=row["reason"],
            old_name=row["old_name"],
            new_name=row["new_name"],
            places=row["places"],
            report=row["report"] and ClosedReport(row["report"], row["about"], row["outcome"]),
        )
        for row in rows
    ]


async def open_invitations(db: Database, paging: Paging) -> SignUpInvitations:
    rows = await db.fetch(
        """SELECT number, maker, reason, uses, expires
           FROM sign_up_invitations LEFT JOIN moderation_reasons USING (entry)
           WHERE uses > 0 AND expires > now() AND ($1::bigint IS NULL OR number < $1)
           ORDER BY number DESC LIMIT $2""",
        paging.after,
        paging.limit + 1,
    )
    names = await _names_in(db, rows, "maker")
    found = [
        SignUpInvitation(number, _named(maker, names), reason, uses, instant(expires))
        for number, maker, reason, uses, expires in rows
    ]
    return SignUpInvitations(*cut(found, paging.limit, lambda invitation: invitation.number))


async def _names_in(db: Database, rows: list[Record], *columns: str) -> Names:
    return await read_people(db, [row[column] for row in rows for column in columns if row[column]])


def _named(player: PlayerId | None, names: Names) -> Person | None:
    return person(player, names) if player else None
