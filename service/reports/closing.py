"""Closes a report, and removes the text that it is about."""

from typing import Annotated

from asyncpg import Record
from msgspec import Meta, Struct, convert

from events.event import PlayerId
from events.instant import Instant
from events.store.database import Connection, Database, Pool
from games.refusals import AgainstRules, WrongMoment
from projections.reports import NO_AUTHOR, ClosedReport, ReportOutcome, Subject
from service.log.texts import clean_text
from service.moderation.log import has_closed, note
from service.moderation.role import require_moderator
from service.notices.direct import tell_of_removal, tell_of_report
from service.refusals import NotFound
from service.reports.queue import WITHIN_REACH
from service.talk import erasing


class ReportClosed(WrongMoment):
    message = "This report has been closed already. Nothing was changed."


class NothingToRemove(AgainstRules):
    message = "Only a report of a text that is closed as `acted` can remove the text."


class Closing(Struct, frozen=True, forbid_unknown_fields=True):
    outcome: ReportOutcome
    reason: Annotated[str, Meta(description="For the moderators' log, and for the author of a removed text")]
    remove_text: bool = False


async def close(pool: Pool, at: Instant, moderator: PlayerId | None, report: int, closing: Closing) -> None:
    """`moderator` is None for the operator. Sending the same closing again is harmless."""
    async with pool.acquire() as db, db.transaction():
        if moderator:
            await require_moderator(db, moderator)
        reason = clean_text("reason", closing.reason)
        row = await _hold(db, moderator, report)
        target: PlayerId | None = row["player"]
        subject = convert(dict(row) | {"player": target or NO_AUTHOR}, Subject)
        closed = ClosedReport(report, subject.about, closing.outcome)
        if row["outcome"]:
            is_repeat = await has_closed(db, moderator, target, closed, reason)
            if is_repeat and (not closing.remove_text or await _is_removed(db, subject)):
                return
            raise ReportClosed
        if closing.remove_text:
            if not (subject.text or subject.message) or closing.outcome != "acted":
                raise NothingToRemove
            if await _remove_text(db, subject):
                await note(db, at, moderator, "text_removed", target, reason, report=closed)
                await tell_of_removal(db, at, subject, reason)
        await db.execute(
            "UPDATE reports SET outcome = $2, message_text = NULL WHERE id = $1", report, closing.outcome
        )
        await note(db, at, moderator, "report_closed", target, reason, report=closed)
        await tell_of_report(db, at, row["reporter"], subject, closing.outcome)


async def removed_from(db: Database, author: PlayerId) -> list[str]:
    rows = await db.fetch("SELECT hash FROM texts WHERE author = $1 AND removed ORDER BY hash", author)
    return [row["hash"] for row in rows]


async def _hold(db: Connection, moderator: PlayerId | None, report: int) -> Record:
    """A report that is out of someone's reach does not exist for them."""
    # An erasure locks the account and then its reports. In the other order, each would wait for the other.
    await db.execute(
        """SELECT FROM reports JOIN players ON players.id IN (reporter, player) WHERE reports.id = $1
           FOR KEY SHARE OF players""",
        report,
    )
    row = await db.fetchrow(
        f"SELECT * FROM reports WHERE {WITHIN_REACH} AND id = $2 FOR UPDATE",
        moderator,
        report,
    )
    if row is None:
        raise NotFound(what="report")
    return row


async def _is_removed(db: Connection, subject: Subject) -> bool:
    if subject.message:
        return await erasing.is_removed(db, subject.message)
    return bool(await db.fetchval("SELECT removed FROM texts WHERE hash = $1", subject.text))


async def _remove_text(db: Connection, subject: Subject) -> bool:
    """Says whether it was still there. The salt goes too, so that nobody can test a guess at the words."""
    if subject.message:
        is_first = await erasing.remove(db, subject.message)
        # A report that is locked is being closed, and loses its copy that way.
        await db.execute(
            """UPDATE reports SET message_text = NULL
               WHERE id IN (SELECT id FROM reports WHERE message = $1 FOR UPDATE SKIP LOCKED)""",
            subject.message,
        )
        return is_first
    return bool(
        await db.fetchval(
            """UPDATE texts SET text = '', salt = '', removed = true
               WHERE hash = $1 AND NOT removed RETURNING true""",
            subject.text,
        )
    )
