"""Runs one of Postgres's programs, as us or as the account that owns a cluster."""

import os
import signal
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO

from service.errors import Unusable
from service.postgres.accounts import Account

OPEN_FILES = Path("/proc/self/fd")


def run_program(
    program: Path,
    *arguments: str | Path,
    account: Account | None = None,
    feed: str = "",
    inherit: Sequence[int] = (),
) -> str:
    """Runs the program to its end and gives its output.

    Clients (pg_dump, pg_restore, pg_basebackup) need no `account`: they run as us, and so reach our files.
    Programs that open a cluster's own files (initdb, pg_ctl, pg_checksums) take the cluster's account.
    """
    with spawn(program, *arguments, account=account, inherit=inherit) as process:
        try:
            output, complaint = process.communicate(feed)
        except BaseException:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)
            process.wait()
            raise
    if process.returncode != 0:
        raise Unusable(f"{program} ended with status {process.returncode}:\n{complaint.strip()}")
    return output


def spawn(
    program: Path,
    *arguments: str | Path,
    account: Account | None = None,
    inherit: Sequence[int] = (),
    log: IO[bytes] | None = None,
    variables: Mapping[str, str] | None = None,
) -> subprocess.Popen[str]:
    """Starts the program in a session of its own, out of reach of the terminal's Ctrl-C."""
    other = None if account is None or account.is_ours else account
    try:
        return subprocess.Popen(
            [program, *arguments],
            stdin=subprocess.DEVNULL if log else subprocess.PIPE,
            stdout=log or subprocess.PIPE,
            stderr=log or subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            cwd="/" if account else None,
            env={**(_neutral_environment() if account else os.environ), **(variables or {})},
            user=other.uid if other else None,
            group=other.gid if other else None,
            extra_groups=[] if other else None,
            umask=0o077,
            pass_fds=inherit,
            start_new_session=True,
        )
    except OSError as error:
        who = f" as user {other.uid}" if other else ""
        raise Unusable(f"Cannot run {program}{who}: {error.strerror}.") from error


def way_into(folder: Path, descriptor: int, account: Account) -> Path:
    """A path to an open folder that works for a program of the account which inherits the descriptor.

    On Linux the descriptor's own path leads straight in: the folders above stay closed to the account,
    and their names, however long or odd, do not matter.
    """
    plain = str(folder).isprintable() and len(bytes(folder)) < 512
    if (account.is_ours and plain) or not OPEN_FILES.is_dir():
        return folder
    return OPEN_FILES / str(descriptor)


def _neutral_environment() -> dict[str, str]:
    """Our secrets, locale and PG* settings are kept from the cluster."""
    kept = {name: os.environ[name] for name in ("PATH", "LD_LIBRARY_PATH") if name in os.environ}
    return {**kept, "LC_ALL": "C", "TZ": "UTC"}
