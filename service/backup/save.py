"""Writes a backup from one snapshot of a database, which may be in use."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec

from events.instant import instant
from events.notes import Signer
from events.store.database import Connection
from events.store.keys import public_keys
from events.store.locks import Lock
from service.backup import catalogue
from service.backup.archive import FORMAT, KEY, MANIFEST, SESSION, Manifest, Table, is_backup, member
from service.database import open_untouched
from service.errors import Unusable
from service.keys.signing import load_signer
from service.whole_file import whole_file

NOTHING_THERE = "No server has run on this database. Check --data or --database-url."


async def back_up(database_url: str, key_file: Path, path: Path) -> Manifest:
    """The database is not migrated, so any release can save it before an upgrade."""
    async with open_untouched(database_url) as connection:
        await connection.execute(SESSION)
        await connection.execute("SELECT pg_advisory_lock_shared($1)", Lock.MIGRATE)
        if not await catalogue.has_been_set_up(connection) or not await public_keys(connection):
            raise Unusable(NOTHING_THERE)
        signer = await load_signer(connection, key_file)
        async with connection.transaction(isolation="repeatable_read", readonly=True):
            with _backup_file(path) as file, ZipFile(file, "w", ZIP_DEFLATED, compresslevel=3) as archive:
                return await _fill(archive, connection, signer)


async def _fill(archive: ZipFile, connection: Connection, signer: Signer) -> Manifest:
    tables = await catalogue.tables(connection)
    manifest = Manifest(
        format=FORMAT,
        taken=instant(await connection.fetchval("SELECT now()")),
        release=version("vortejo"),
        key=str(signer.verifier),
        migrations=await connection.fetchval("SELECT array_agg(number ORDER BY number) FROM migrations"),
        tables=[await _save(archive, connection, name, columns) for name, columns in tables.items()],
        sequences={
            name: last for name, last in (await catalogue.sequences(connection)).items() if last is not None
        },
    )
    archive.writestr(KEY, signer.private_text() + "\n")
    archive.writestr(MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)))
    return manifest


async def _save(archive: ZipFile, connection: Connection, name: str, columns: list[str]) -> Table:
    digest = hashlib.sha256()
    with archive.open(member(name), "w", force_zip64=True) as rows:

        async def keep(chunk: bytes) -> None:
            digest.update(chunk)
            rows.write(chunk)

        status = await connection.copy_from_table(name, columns=columns, output=keep)
    return Table(name, columns, int(status.removeprefix("COPY ")), digest.hexdigest())


@contextmanager
def _backup_file(given: Path) -> Iterator[BinaryIO]:
    path = Path(os.path.realpath(given))
    try:
        if path.exists() and not (path.is_file() and (path.stat().st_size == 0 or is_backup(path))):
            raise Unusable(f"{given} exists and is not a backup, so it is left alone. Choose another name.")
        with whole_file(path) as file:
            yield file
    except (ConnectionError, TimeoutError):
        raise  # These are the database's.
    except OSError as error:
        raise Unusable(f"Cannot write {given}: {error.strerror}.") from error
