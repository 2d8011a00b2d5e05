"""Writes the log of what moderators and the operator have done."""

from typing import Literal, TypeAlias

from events.event import PlayerId
from events.instant import Instant
from events.store.database import Database
from projections.view import Person
from service.log.texts import clean_text
from service.people.names import folded

Act: TypeAlias = Literal[
    "renamed",
    "suspended",
    "restored",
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
) -> int:
    """Call it in the act's own transaction. No moderator means the operator. Gives the entry's number.

    About a target who has been erased, only the reason for the erasure is kept.
    """
    entry: int = await db.fetchval(
        """WITH noted AS (
               INSERT INTO moderation_log (at, moderator, act, target, places)
               VALUES ($1, $2, $3, $4, $6) RETURNING entry
           ), explained AS (
               INSERT INTO moderation_reasons SELECT entry, $2, id, $5 FROM noted LEFT JOIN players ON id = $4
               WHERE $5::text IS NOT NULL AND (id IS NOT DISTINCT FROM $4 OR $3 = 'erased')
           )
           SELECT entry FROM noted""",
        at,
        moderator,
        act,
        target,
        None if reason is None else clean_text("reason", reason),
        places,
    )
    return entry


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
