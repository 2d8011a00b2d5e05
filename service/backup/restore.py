"""Fills an empty database from a backup, all in one transaction, and brings it up to this release."""

from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from events.notes import MalformedKey
from events.store.database import Connection
from events.store.locks import Lock, locked
from events.store.migrate import MIGRATIONS, migrate, numbered
from projections.follow import register
from service.backup import catalogue
from service.backup.archive import SESSION, Backup, Table, member
from service.database import open_untouched
from service.errors import Unusable
from service.keys.key_file import read_key, write_key
from service.keys.signing import load_signer
from service.keys.witness_key import discard_cosigner

CHUNK = 2**20


def require_restorable(backup: Backup, key_file: Path) -> None:
    """All that can be known without a database. The backup's own key may be there already."""
    _migrations_of(backup)
    with suppress(MalformedKey):
        present = read_key(key_file)
        if present is None or present.verifier == backup.signer.verifier:
            return
    raise Unusable(
        f"{key_file} exists, and is not the backup's key. Restoring never overwrites a key: "
        "move it away, or choose another --data or --key-file."
    )


async def restore(database_url: str, key_file: Path, backup: Backup) -> list[str]:
    """Gives the names of the tables that were left out, because no release of Vortejo made them."""
    require_restorable(backup, key_file)
    async with open_untouched(database_url) as connection, locked(connection, Lock.MIGRATE):
        await connection.execute(SESSION)
        await connection.execute("SET synchronous_commit = on")
        if await catalogue.has_been_set_up(connection):
            raise Unusable(
                "Vortejo has used this database, and restoring never overwrites data. "
                "Choose a new --data folder, or give --database-url an empty database."
            )
        await _create_tables(connection, backup)
        left_out = await _load(connection, backup)
        await migrate(connection, MIGRATIONS)
        await register(connection)
        await discard_cosigner(connection)
        for name in await catalogue.tables(connection):
            await connection.execute(f"ANALYZE {_quoted(name)}")
        # Before the commit: a key without its database can be restored again, but not the other way round.
        if read_key(key_file) is None:
            write_key(key_file.resolve(), backup.signer)
        await load_signer(connection, key_file)
    return left_out


def _migrations_of(backup: Backup) -> dict[str, bytes]:
    known = numbered(MIGRATIONS)
    if not known.keys() >= set(backup.manifest.migrations):
        raise Unusable("The backup is of a database that a newer release of Vortejo has used. Upgrade first.")
    return {known[number].name: known[number].read_bytes() for number in backup.manifest.migrations}


async def _create_tables(connection: Connection, backup: Backup) -> None:
    """As they were when the backup was taken, so that later migrations get to see its rows."""
    with TemporaryDirectory() as folder:
        for name, text in _migrations_of(backup).items():
            Path(folder, name).write_bytes(text)
        await migrate(connection, Path(folder))


async def _load(connection: Connection, backup: Backup) -> list[str]:
    """Foreign keys are checked at the end, so that the order of tables does not matter."""
    tables, guards = await catalogue.tables(connection), await catalogue.guards(connection)
    if missing := tables.keys() - {table.name for table in backup.manifest.tables}:
        raise Unusable(f"The backup lacks the table {min(missing)}. Nothing was changed.")
    await connection.execute("SET CONSTRAINTS ALL IMMEDIATE")
    for lift, _ in guards:
        await connection.execute(lift)
    for table in backup.manifest.tables:
        if table.name in tables:
            await connection.execute(f"DELETE FROM ONLY {_quoted(table.name)}")  # A migration may add rows.
            await connection.copy_to_table(table.name, columns=table.columns, source=_chunks(backup, table))
    for _, put_back in guards:
        await connection.execute(put_back)
    for name in (await catalogue.sequences(connection)).keys() & backup.manifest.sequences:
        await connection.execute("SELECT setval(quote_ident($1), $2)", name, backup.manifest.sequences[name])
    return [table.name for table in backup.manifest.tables if table.name not in tables]


async def _chunks(backup: Backup, table: Table) -> AsyncIterator[bytes]:
    with backup.archive.open(member(table.name)) as rows:
        while chunk := rows.read(CHUNK):
            yield chunk


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
