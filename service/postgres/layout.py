"""Names the parts of a private cluster in its data folder."""

import hashlib
import os
import re
from pathlib import Path
from typing import Self

import msgspec

from service.errors import Unusable
from service.postgres.accounts import Account, owner_of
from service.postgres.binaries import find_binaries

NAME = "vortejo"  # Of the role and of the database.
PORT = 5432  # Only a part of the socket's name.
SOCKET = f".s.PGSQL.{PORT}"
LONGEST_SOCKET_PATH = 103


class Layout(msgspec.Struct, frozen=True):
    home: Path

    @classmethod
    def of(cls, data: Path) -> Self:
        """The same for every way of spelling the data folder's path."""
        return cls(Path(os.path.realpath(data / "postgres")))

    @property
    def cluster(self) -> Path:
        """Postgres's own files. Its processes hold the lock on this folder for as long as any lives."""
        return self.home / "cluster"

    @property
    def users(self) -> Path:
        """An empty folder, on which every process that uses the cluster holds a shared lock."""
        return self.home / "users"

    @property
    def log(self) -> Path:
        return self.home / "postgres.log"

    @property
    def account(self) -> Account:
        return owner_of(self.cluster)

    @property
    def socket_folder(self) -> Path:
        """Beside the cluster if Postgres can use that path; otherwise a short one that is derived from it."""
        # A deleted cluster's Postgres lingers for a minute, so a successor at its path needs another socket.
        system_identifier = self._read("global/pg_control")[:8]
        digest = hashlib.sha256(bytes(self.home) + system_identifier).hexdigest()
        beside = self.home / f"socket-{digest[:6]}"
        uid = self.account.uid
        fits = re.fullmatch(rf"[\w./-]{{1,{LONGEST_SOCKET_PATH}}}", str(beside / SOCKET), re.ASCII)
        if fits and owner_of(self.home).uid == uid:
            return beside
        # Not TMPDIR, which may be long and may differ between two users of the folder.
        return Path(f"/tmp/vortejo-{uid}-{digest[:16]}")

    @property
    def url(self) -> str:
        return f"postgresql://{NAME}@/{NAME}?host={self.socket_folder}&port={PORT}"

    def binaries(self) -> Path:
        """The bin folder of the cluster's own major version."""
        major = self._read("PG_VERSION").strip()
        if not major.isdigit():
            raise self._damaged("PG_VERSION")
        return find_binaries(int(major), self.account)

    def _read(self, name: str) -> bytes:
        try:
            return (self.cluster / name).read_bytes()
        except FileNotFoundError as error:
            raise self._damaged(name) from error

    def _damaged(self, name: str) -> Unusable:
        return Unusable(
            f"{self.cluster} is not a whole Postgres cluster: its {name} is missing or damaged. "
            "Restore it from a backup, or move it away to begin with an empty database."
        )
