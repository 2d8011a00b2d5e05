"""Keeps a statement's purpose beside the log, for a game of format 1, whose events cannot hold one."""

from collections.abc import Sequence

from msgspec.structs import replace

from events.entry import Recorded
from events.game import Purpose, StatementAdded
from events.store.database import Database


async def keep_purpose(db: Database, statement: str, purpose: Purpose) -> None:
    await db.execute("INSERT INTO statement_purposes VALUES ($1, $2)", statement, purpose)


async def with_purposes(db: Database, history: Sequence[Recorded]) -> list[Recorded]:
    """The events as format 2 would have them. They no longer match their stored bytes."""
    said = [each.event.statement for each in history if isinstance(each.event, StatementAdded)]
    query = "SELECT statement, purpose FROM statement_purposes WHERE statement = ANY($1::text[])"
    purposes = {row["statement"]: row["purpose"] for row in await db.fetch(query, said)} if said else {}
    return [
        replace(each, event=replace(each.event, purpose=purposes[each.event.statement]))
        if isinstance(each.event, StatementAdded) and each.event.statement in purposes
        else each
        for each in history
    ]
