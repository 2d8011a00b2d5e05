"""Stores a report once, and gives a reporter their own."""

from collections.abc import Collection

import msgspec

from events.event import PlayerId
from events.instant import Instant
from events.store.database import Database, Pool
from games.refusals import AgainstRules, WrongMoment
from projections.reports import NO_AUTHOR, Subject
from projections.view import ERASED
from service.limits import Limits, Quota
from service.refusals import NotFound
from service.reports.report import OwnReport

OPEN_REPORTS = Quota("open reports from one player", 20)


class ReportingYourself(AgainstRules):
    message = "You cannot report yourself, or what you wrote."


class AlreadyReported(WrongMoment):
    message = "You have already reported this. Your new comment was not stored."


async def file_once(
    pool: Pool, limits: Limits, at: Instant, reporter: PlayerId, subject: Subject, comment: str
) -> OwnReport:
    """The same request again gives the same report.

    A name or a text cannot change, so one report of it is enough. A player can give new cause.
    """
    if subject.player == reporter:
        raise ReportingYourself
    async with pool.acquire() as db, db.transaction():
        # One player's reports are filed in turn, on whichever servers they arrive.
        await db.execute("SELECT pg_advisory_xact_lock(hashtext('reports'), hashtext($1))", reporter)
        # An erasure locks the account and then its messages, so they are locked in that order here.
        name = await db.fetchval("SELECT name FROM players WHERE id = $1 FOR KEY SHARE", subject.player)
        if (name := ERASED if subject.player == NO_AUTHOR else name) is None:
            raise NotFound(what="player")
        row = await db.fetchrow(
            """SELECT * FROM reports WHERE reporter = $1 AND coalesce(player, '') = $2 AND about = $3
               AND CASE about WHEN 'player' THEN outcome IS NULL WHEN 'name' THEN name = $4
                              ELSE text = $5 OR message = $6 END""",
            reporter,
            subject.player,
            subject.about,
            name,
            subject.text,
            subject.message,
        )
        if row is None:
            held = await db.fetchval(
                "SELECT count(*) FROM reports WHERE reporter = $1 AND outcome IS NULL", reporter
            )
            limits.require_room(OPEN_REPORTS, held)
            [row] = await db.fetch(
                """INSERT INTO reports (at, reporter, comment, name, message_text,
                                        about, player, text, game, dispute, tournament, league, message)
                   VALUES ($1, $2, $3, $4, $5, $6, nullif($7, ''), $8, $9, $10, $11, $12, $13) RETURNING *""",
                at,
                reporter,
                comment,
                name,
                await _words_of(db, subject.message) if subject.message else None,
                *msgspec.structs.astuple(subject),
            )
        elif row["comment"] != comment or row["outcome"]:
            raise AlreadyReported
    return msgspec.convert(dict(row), OwnReport)


async def _words_of(db: Database, message: int) -> str:
    """An open report keeps them. The lock holds a removal back until it can clear this copy too."""
    text: str | None = await db.fetchval("SELECT text FROM messages WHERE id = $1 FOR SHARE", message)
    if text is None:
        raise NotFound(what="message")
    return text


async def filed_by(pool: Pool, reporter: PlayerId) -> list[OwnReport]:
    rows = await pool.fetch("SELECT * FROM reports WHERE reporter = $1 ORDER BY id", reporter)
    return msgspec.convert([dict(row) for row in rows], list[OwnReport])


async def disown_reports(db: Database, texts: Collection[str], author: PlayerId) -> None:
    """An open report of a text that outlasts its author's account does so too."""
    await db.execute(
        """UPDATE reports SET player = NULL, name = $3
           WHERE player = $1 AND text = ANY($2::text[]) AND outcome IS NULL""",
        author,
        list(texts),
        ERASED,
    )
