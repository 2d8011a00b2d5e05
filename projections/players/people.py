"""Reads accounts as the people that answers show."""

from collections.abc import Collection

from asyncpg import Record

from events.event import PlayerId
from events.store.database import Database
from projections.view import Person


def person_in(row: Record) -> Person:
    """The row has the columns `id`, `name` and `automated` of `players`."""
    return Person(row["id"], row["name"], automated=row["automated"])


async def read_people(db: Database, players: Collection[PlayerId]) -> dict[PlayerId, Person]:
    """Those who have an account: not the server's bots, and not the erased."""
    rows = await db.fetch("SELECT id, name, automated FROM players WHERE id = ANY($1::text[])", players)
    return {row["id"]: person_in(row) for row in rows}
