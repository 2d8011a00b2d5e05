"""Writes the log of what moderators and the operator have done."""

from typing import Literal, TypeAlias

from events.event import PlayerId
from events.instant import Instant
from events.store.database import Database
from service.log.texts import clean_text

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
) -> int:
    """Call it in the act's own transaction. No moderator means the operator. Gives the entry's number.

    No reason is kept about a target who has been erased.
    """
    entry: int = await db.fetchval(
        """WITH noted AS (
               INSERT INTO moderation_log (at, moderator, act, target) VALUES ($1, $2, $3, $4) RETURNING entry
           ), explained AS (
               INSERT INTO moderation_reasons SELECT entry, $2, $4, $5 FROM noted
               WHERE $5::text IS NOT NULL AND ($4 IS NULL OR EXISTS (SELECT FROM players WHERE id = $4))
           )
           SELECT entry FROM noted""",
        at,
        moderator,
        act,
        target,
        None if reason is None else clean_text("reason", reason),
    )
    return entry
