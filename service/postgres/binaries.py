"""Finds the folder of Postgres's programs: the one asked for, the system's, or conda-forge's."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from service.errors import Unusable
from service.postgres import conda_forge
from service.postgres.accounts import Account, unprivileged_account
from service.postgres.programs import run_program

OLDEST_MAJOR = 15
SETTING = "VORTEJO_POSTGRES"
USUAL_PLACES = (
    "/usr/lib/postgresql/*/bin",  # Debian, Ubuntu
    "/usr/pgsql-*/bin",  # RHEL, Fedora
    "/usr/libexec/postgresql*",  # Alpine
    "/usr/lib/postgresql*/bin",  # SUSE
    "/opt/homebrew/opt/postgresql*/bin",
    "/usr/local/opt/postgresql*/bin",
    "/home/linuxbrew/.linuxbrew/opt/postgresql*/bin",
    "/Applications/Postgres.app/Contents/Versions/*/bin",
    "/usr/local/pgsql/bin",
)


def find_binaries(major: int | None = None, account: Account | None = None) -> Path:
    """A bin folder that the account can run, of the given major version or else of any that will do."""
    account = account or unprivileged_account()
    choice = os.environ.get(SETTING, "").strip()
    if choice not in ("", "conda-forge"):
        folder = Path(os.path.expanduser(choice)).absolute()  # noqa: PTH111  Path's raises on a bad name.
        if fault := _fault(folder, major, account):
            raise Unusable(f"{SETTING}: {fault} Set it to a suitable bin folder or to conda-forge.")
        return folder
    for folder in [*([] if choice else _system_folders()), *conda_forge.installed()]:
        if not _fault(folder, major, account):
            return folder
    return _download(major, account)


def _download(major: int | None, account: Account) -> Path:
    wanted = f"Postgres {major}" if major else f"Postgres {OLDEST_MAJOR} or newer"
    remedy = f"Install {wanted} (set {SETTING} to its bin folder if need be), or give --database-url."
    try:
        folder = conda_forge.install(f"postgresql {major}.*" if major else f"postgresql >={OLDEST_MAJOR}")
    except Unusable as error:
        raise Unusable(f"{error}\n{remedy}") from error
    if fault := _fault(folder, major, account):
        raise Unusable(f"{fault}\n{remedy}")
    return folder


def _system_folders() -> Iterator[Path]:
    for entry in os.get_exec_path():
        program = Path(entry, "postgres")
        if program.is_absolute() and os.access(program, os.X_OK):
            yield program.resolve().parent
    for pattern in USUAL_PLACES:
        yield from sorted(Path("/").glob(pattern.removeprefix("/")), reverse=True)


def _fault(folder: Path, major: int | None, account: Account) -> str | None:
    """Why these binaries will not do, if they will not."""
    for name in ("postgres", "initdb", "pg_isready"):
        if not os.access(folder / name, os.X_OK):
            return f"{folder} has no program {name}."
    try:
        version = re.search(r"\) (\d+)", run_program(folder / "postgres", "--version", account=account))
    except Unusable as error:
        return str(error)
    if version is None:
        return f"{folder / 'postgres'} does not tell its version."
    found = int(version[1])
    if major is not None and found != major:
        return f"{folder} holds Postgres {found}, but the cluster was made by Postgres {major}."
    if found < OLDEST_MAJOR:
        return f"{folder} holds Postgres {found}, but {OLDEST_MAJOR} or newer is needed."
    return None
