"""The open reports that wait for a moderator, or for the operator."""

from collections.abc import Mapping

import msgspec
from asyncpg import Record

from events.event import PlayerId
from events.store.database import Database
from events.store.texts import FreeText
from projections.reports import NO_AUTHOR
from projections.texts import REMOVED, stored_texts
from projections.view import ALTERED, person
from service.paging import Paging, cut
from service.people.directory import Directory
from service.reports.report import QueuedReport, ReportQueue

# `$1` is a moderator, or null for the operator, who alone deals with reports about moderators.
# Nobody judges their own report, or a text in a game of their own.
WITHIN_REACH = """($1::text IS NULL OR reporter <> $1
                   AND NOT EXISTS (SELECT FROM moderators WHERE moderators.player = reports.player)
                   AND NOT EXISTS (SELECT FROM lobby JOIN lobby_people AS own USING (position)
                                   WHERE lobby.game = reports.game AND own.player = $1))"""


async def count_waiting(db: Database, moderator: PlayerId) -> int:
    count: int = await db.fetchval(
        f"SELECT count(*) FROM reports WHERE outcome IS NULL AND {WITHIN_REACH}", moderator
    )
    return count


async def is_left_to_operator(db: Database, report: int) -> bool:
    """Whether no moderator who can sign in may close it."""
    moderators = await db.fetch("SELECT id FROM players JOIN moderators ON player = id WHERE NOT suspended")
    for (moderator,) in moderators:
        if await db.fetchval(f"SELECT true FROM reports WHERE id = $2 AND {WITHIN_REACH}", moderator, report):
            return False
    return True


async def read_queue(
    db: Database, directory: Directory, moderator: PlayerId | None, page: Paging
) -> ReportQueue:
    """Oldest first."""
    found = await db.fetch(
        f"SELECT * FROM reports WHERE outcome IS NULL AND {WITHIN_REACH} AND id > $2 ORDER BY id LIMIT $3",
        moderator,
        page.after or 0,
        page.limit + 1,
    )
    rows, following = cut(found, page.limit, lambda row: row["id"])
    names = await directory.names({row[part] for row in rows for part in ("reporter", "player") if row[part]})
    texts = await stored_texts(db, {row["text"] for row in rows if row["text"]})
    reports = []
    for row in rows:
        text, removed = _reported_text(row, texts)
        shown = {
            "reporter": person(row["reporter"], names),
            "player": person(row["player"] or NO_AUTHOR, names),
            "text": text,
            "removed": removed,
        }
        reports.append(msgspec.convert(dict(row) | shown, QueuedReport, from_attributes=True))
    return ReportQueue(reports, following)


def _reported_text(report: Record, texts: Mapping[str, FreeText | None]) -> tuple[str | None, bool]:
    """With whether it has been removed."""
    if report["message"]:
        return report["message_text"] or REMOVED.text, report["message_text"] is None
    stored = texts.get(report["text"])
    return report["text"] and (stored.text if stored else ALTERED), stored is REMOVED
