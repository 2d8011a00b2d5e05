"""Writes the log of what moderators and the operator have done."""

from typing import Literal, TypeAlias

from msgspec.structs import astuple

from events.event import PlayerId
from events.instant import Instant
from events.store.database import Database
from projections.reports import ClosedReport
from projections.view import Person
from service.log.texts import clean_text
from service.people.names import folded

Act: TypeAlias = Literal[
    "renamed",
    "suspended",
    "restored",
    "muted",
    "unmuted",
    "reset_link",
    "invited",
    "invitation_withdrawn",
    "report_closed",
    "text_removed",
    # The rest are the operator's alone.
    "made_moderator",
    "no_longer_moderator",
    "made_arbiter",
    "no_longer_arbiter",
    "password_reset",
    "erased",
    "all_invitations_withdrawn",
]


async def note(
    db: Database,
    at: Instant,
    moderator: PlayerId | None,
    act: Act,
    target: PlayerId | None,
    reason: str | None,
    places: int | None = None,
    report: ClosedReport | None = None,
) -> int:
    """Call it in the act's own transaction. No moderator means the operator. Gives the entry's number.

    About a target who has been erased, only the reason for the erasure is kept.
    """
    entry: int = await db.fetchval(
        """WITH noted AS (
               INSERT INTO moderation_log (at, moderator, act, target, places, report, about, outcome)
               VALUES ($1, $2, $3, $4, $6, $7, $8, $9) RETURNING entry, coalesce(target, moderator) AS subject
           ), explained AS (
               INSERT INTO moderation_reasons
               SELECT entry, id, $5 FROM noted LEFT JOIN players ON id = subject
               WHERE $5::text IS NOT NULL AND (id IS NOT DISTINCT FROM subject OR $3 = 'erased')
           )
           SELECT entry FROM noted""",
        at,
        moderator,
        act,
        target,
        None if reason is None else clean_text("reason", reason),
        places,
        *(astuple(report) if report else (None, None, None)),
    )
    return entry


async def has_closed(
    db: Database, moderator: PlayerId | None, target: PlayerId | None, report: ClosedReport, reason: str
) -> bool:
    """Whether it was they who closed this report, in this way and for this reason."""
    return bool(
        await db.fetchval(
            """SELECT true FROM moderation_log JOIN moderation_reasons USING (entry)
               WHERE moderator IS NOT DISTINCT FROM $1 AND (target = $2 OR $2 IS NULL AND target IS NULL)
               AND report = $3 AND outcome = $4 AND reason = $5""",
            moderator,
            target,
            report.number,
            report.outcome,
            reason,
        )
    )


async def note_names(db: Database, entry: int, old_name: str, renamed: Person) -> None:
    """They stand apart from the entry of the rename, so that they go with the account."""
    await db.execute(
        "INSERT INTO renames VALUES ($1, $2, $3, $4, $5)",
        entry,
        renamed.id,
        old_name,
        folded(old_name),
        renamed.name,
    )
