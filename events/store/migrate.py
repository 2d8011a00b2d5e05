"""Bring a database's tables up to this release."""

from importlib.resources import files
from importlib.resources.abc import Traversable

from events.store.database import Connection
from events.store.locks import Lock, locked

MIGRATIONS = files("events.store") / "migrations"


class NewerDatabase(Exception):
    """The database has had a migration that this release does not know."""


async def migrate(connection: Connection, folder: Traversable = MIGRATIONS) -> None:
    """Run each `NUMBER_name.sql` that the database has not had, lowest first: all of them or none."""
    known = numbered(folder)
    begun = await connection.fetchval("SELECT to_regclass('migrations') IS NOT NULL")
    if begun and not await _pending(connection, known):
        return
    async with locked(connection, Lock.MIGRATE):
        await connection.execute(
            """
            CREATE TABLE IF NOT EXISTS migrations (
                number  integer PRIMARY KEY,
                name    text NOT NULL,
                applied timestamptz NOT NULL DEFAULT now()
            )
            """
        )
        for number in await _pending(connection, known):
            file = known[number]
            await connection.execute(file.read_text(encoding="utf-8-sig"))
            await connection.execute("INSERT INTO migrations VALUES ($1, $2)", number, file.name)


def numbered(folder: Traversable) -> dict[int, Traversable]:
    known: dict[int, Traversable] = {}
    for file in folder.iterdir():
        if file.name.endswith(".sql") and not file.name.startswith("."):
            number = int(file.name.partition("_")[0])
            if number in known:
                raise ValueError(f"the migrations {known[number].name} and {file.name} have the same number")
            known[number] = file
    return known


async def _pending(connection: Connection, known: dict[int, Traversable]) -> list[int]:
    applied = await connection.fetch("SELECT number, name FROM migrations ORDER BY number")
    if unknown := [name for number, name in applied if number not in known]:
        raise NewerDatabase(
            f"The database was upgraded by a newer release of Vortejo: it has had {', '.join(unknown)}. "
            "Run that release, or restore a backup from before the upgrade."
        )
    return sorted(known.keys() - {number for number, _ in applied})
