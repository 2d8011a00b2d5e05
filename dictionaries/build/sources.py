"""Fetches a recipe's sources with pip or apt, and refuses any that differs from its pinned SHA-256."""

import hashlib
import io
import os
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path
from typing import Literal

import msgspec


class SourceUnavailable(Exception):
    """A source could not be fetched, or is not the one that was pinned."""


class Source(msgspec.Struct, frozen=True):
    """A wheel or a Debian package. `sha256` is that of the whole downloaded file."""

    client: Literal["pip", "apt"]
    name: str
    version: str
    sha256: str

    def files(self) -> dict[str, bytes]:
        """Return the package's regular files by path, such as `usr/share/doc/scowl/copyright`."""
        package = self._fetch()
        if self.client == "pip":
            with zipfile.ZipFile(package) as wheel:
                return {name: wheel.read(name) for name in wheel.namelist()}
        with tarfile.open(fileobj=io.BytesIO(_run(["dpkg-deb", "--fsys-tarfile", str(package)]))) as tar:
            return {
                member.name.removeprefix("./"): file.read()
                for member in tar
                if member.isfile() and (file := tar.extractfile(member))
            }

    def _fetch(self) -> Path:
        cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "vortejo" / "sources"
        package = cache / f"{self.name}_{self.version}.{'whl' if self.client == 'pip' else 'deb'}"
        if not package.exists():
            cache.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=cache) as folder:
                _run(self._download_command(), folder)
                next(Path(folder).iterdir()).replace(package)
        found = hashlib.sha256(package.read_bytes()).hexdigest()
        if found != self.sha256:
            raise SourceUnavailable(
                f"{package} has the SHA-256 {found}, not the pinned {self.sha256}. Delete it to fetch again."
            )
        return package

    def _download_command(self) -> list[str]:
        if self.client == "apt":
            return ["apt-get", "download", f"{self.name}={self.version}"]
        pip = [sys.executable, "-m", "pip"]
        return [*pip, "download", "--no-deps", "--only-binary=:all:", f"{self.name}=={self.version}"]


def _run(command: list[str], folder: str | None = None) -> bytes:
    try:
        return subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout
    except FileNotFoundError:
        raise SourceUnavailable(f"This source needs {command[0]}, which is not installed.") from None
    except subprocess.CalledProcessError as failure:
        complaint = failure.stderr.decode(errors="replace").strip()
        raise SourceUnavailable(f"`{' '.join(command)}` failed: {complaint}") from None
