"""The backup file: a ZIP archive of a manifest, the key, and each table as Postgres's COPY text.

It is a stored format. Later releases may add to it, and must go on reading it as it is here.
"""

import hashlib
import lzma
import stat
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZIP_LZMA, ZIP_STORED, BadZipFile, ZipFile

import msgspec
from msgspec import Struct

from events.notes import Signer
from service.errors import Unusable

FORMAT = 1
MANIFEST = "vortejo-backup.json"
KEY = "signing.key"
LONGEST_NOTE = 1_000_000  # bytes of the manifest or the key

# These decide how values are spelled, so they are the same for writing and reading, on any Postgres.
SESSION = """
    SET DateStyle = 'ISO, YMD'; SET IntervalStyle = postgres; SET TimeZone = 'UTC';
    SET extra_float_digits = 3; SET bytea_output = hex; SET row_security = off;
    SET statement_timeout = 0; SET lock_timeout = 0; SET idle_in_transaction_session_timeout = 0
"""

_METHODS = (ZIP_STORED, ZIP_DEFLATED, ZIP_BZIP2, ZIP_LZMA)  # that every supported Python reads
_DAMAGE = (BadZipFile, zlib.error, lzma.LZMAError, EOFError, KeyError, ValueError, RuntimeError, OSError)


class Table(Struct, frozen=True):
    name: str
    columns: list[str]
    rows: int
    sha256: str


class Manifest(Struct, frozen=True, kw_only=True):
    format: int
    taken: str
    release: str
    key: str  # the public half
    migrations: list[int]  # those that had made the tables
    tables: list[Table]
    sequences: dict[str, int]

    @property
    def events(self) -> int:
        return self.rows_of("events")

    def rows_of(self, name: str) -> int:
        return sum(table.rows for table in self.tables if table.name == name)


class Backup(Struct, frozen=True):
    """An open file, every byte of whose content has been checked."""

    archive: ZipFile
    manifest: Manifest
    signer: Signer


class _Format(Struct):
    format: int


def member(table: str) -> str:
    return f"tables/{table}.tsv"


def is_backup(path: Path) -> bool:
    try:
        with ZipFile(path) as archive:
            return MANIFEST in archive.namelist()
    except _DAMAGE:
        return False


@contextmanager
def open_backup(path: Path) -> Iterator[Backup]:
    try:
        if not stat.S_ISREG(path.stat().st_mode):  # A ZIP archive is read from its end.
            raise Unusable(f"{path} is a folder, pipe or device. Give the backup as an ordinary file.")
        file = path.open("rb")
    except OSError as error:
        raise Unusable(f"Cannot read {path}: {error.strerror}.") from error
    with file:
        try:
            backup = _checked(ZipFile(file))
        except _DAMAGE as error:
            raise Unusable(
                f"{path} is not a whole Vortejo backup: {error or 'it ends early'}. It may be cut short, "
                "damaged, or still packed or encrypted. Nothing was changed."
            ) from error
        yield backup


def _checked(archive: ZipFile) -> Backup:
    if any(entry.compress_type not in _METHODS for entry in archive.infolist()):
        raise ValueError("a part of it is packed in an unknown way")
    text = _read_note(archive, MANIFEST)
    if (found := msgspec.json.decode(text, type=_Format).format) != FORMAT:
        raise Unusable(f"The backup has format {found}, which needs a newer release of Vortejo.")
    manifest = msgspec.json.decode(text, type=Manifest)
    for table in manifest.tables:
        with archive.open(member(table.name)) as rows:
            if hashlib.file_digest(rows, "sha256").hexdigest() != table.sha256:  # type: ignore[call-overload]
                raise ValueError(f"the table {table.name} has been changed")
    signer = Signer.parse(_read_note(archive, KEY).decode().strip())
    if str(signer.verifier) != manifest.key:
        raise ValueError("its key has been changed")
    return Backup(archive, manifest, signer)


def _read_note(archive: ZipFile, name: str) -> bytes:
    if name not in archive.namelist():
        raise ValueError(f"it has no {name}")
    with archive.open(name) as note:
        return note.read(LONGEST_NOTE)
