"""Starts, watches and stops the Postgres processes of a cluster."""

import errno
import os
import signal
import socket
import subprocess
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import IO

from service.errors import Unusable
from service.postgres.accounts import owner_of
from service.postgres.folders import claim_folder
from service.postgres.layout import NAME, PORT, SOCKET, Layout
from service.postgres.locks import locked, locked_if_free
from service.postgres.programs import run_program, spawn, way_into

POLL_SECONDS = 0.02
START_SECONDS = 300  # Recovery after a crash may have much to replay.
LONGEST_LOG = 10_000_000
# First with a checkpoint, then without: what was committed is in the write-ahead log either way.
WAYS_TO_STOP = ((signal.SIGINT, 1.5), (signal.SIGQUIT, 0.3))


def is_alive(layout: Layout) -> bool:
    """Unlike a process id, the lock is misled neither by a zombie nor by a reused number."""
    with locked_if_free(layout.cluster, shared=True) as free:
        return not free


def is_serving(layout: Layout) -> bool:
    """A check cheap enough to repeat: something listens on the socket."""
    with socket.socket(socket.AF_UNIX) as probe:
        probe.setblocking(False)
        return probe.connect_ex(str(layout.socket_folder / SOCKET)) in (0, errno.EAGAIN)


def _has_lost_its_socket(layout: Layout) -> bool:
    """Postgres does not notice when a cleaner of /tmp takes the socket away."""
    return not (layout.socket_folder / SOCKET).exists() and "ready" in _pid_file(layout)


def start(layout: Layout) -> None:
    """Returns once Postgres takes connections. The caller holds the lock on the cluster's home."""
    binaries = layout.binaries()
    deadline = time.monotonic() + START_SECONDS
    # Whatever lives may be serving, on its way up, or the remains of a killed Postgres on their way out.
    while is_alive(layout):
        if _answers(layout, binaries):
            return
        if _has_lost_its_socket(layout):
            stop(layout)
        _pause(layout, deadline)
    process = _launch(layout, binaries)
    try:
        while not _answers(layout, binaries):
            if process.poll() is not None:
                raise Unusable(f"Postgres did not start. {_last_words(layout)}")
            _pause(layout, deadline)
    except BaseException:
        process.send_signal(signal.SIGQUIT)
        with suppress(subprocess.TimeoutExpired):
            process.wait(1)
        raise


def stop(layout: Layout) -> None:
    """Returns within two seconds."""
    for request, seconds in WAYS_TO_STOP:
        if is_alive(layout) and (pid := recorded_pid(layout)):
            with suppress(ProcessLookupError):
                os.kill(pid, request)
        deadline = time.monotonic() + seconds
        while is_alive(layout) and time.monotonic() < deadline:
            time.sleep(POLL_SECONDS)


def recorded_pid(layout: Layout) -> int | None:
    """The id of the latest Postgres, unless it stopped in good order."""
    lines = _pid_file(layout)
    return int(lines[0]) if lines and lines[0].isdecimal() else None


def _pid_file(layout: Layout) -> list[str]:
    try:
        text = (layout.cluster / "postmaster.pid").read_text("ascii", errors="replace")
    except FileNotFoundError:
        return []
    return [line.strip() for line in text.splitlines()]


def _launch(layout: Layout, binaries: Path) -> subprocess.Popen[str]:
    account = layout.account
    claim_folder(layout.socket_folder, account, 0o700)
    for stale in (SOCKET, f"{SOCKET}.lock"):
        (layout.socket_folder / stale).unlink(missing_ok=True)
    # Postgres takes a zombie, or a stranger with the recorded id, for a rival. The free lock shows that it
    # is none, and this variable, pg_ctl's own, tells Postgres so. Its check of shared memory still stands.
    no_rival = {"PG_GRANDPARENT_PID": str(recorded_pid(layout) or 0)}
    with locked(layout.cluster) as descriptor, _open_log(layout) as log:
        process = spawn(
            binaries / "postgres",
            "-D",
            way_into(layout.cluster, descriptor, account),
            "--listen_addresses=",
            f"--unix_socket_directories={layout.socket_folder}",
            f"--port={PORT}",
            account=account,
            inherit=[descriptor],
            log=log,
            variables=no_rival,
        )
    threading.Thread(target=process.wait, name="reap Postgres", daemon=True).start()
    return process


def _open_log(layout: Layout) -> IO[bytes]:
    if layout.log.exists() and layout.log.stat().st_size > LONGEST_LOG:
        layout.log.replace(layout.log.with_suffix(".log.old"))
    descriptor = os.open(layout.log, os.O_WRONLY | os.O_APPEND | os.O_CREAT | os.O_NOFOLLOW, 0o600)
    owner = owner_of(layout.home)
    if not owner.is_ours:  # Root must not leave a file that the folder's owner cannot write.
        os.fchown(descriptor, owner.uid, owner.gid)
    return os.fdopen(descriptor, "ab")


def _answers(layout: Layout, binaries: Path) -> bool:
    if not (layout.socket_folder / SOCKET).exists():
        return False
    address = f"host={layout.socket_folder} port={PORT} user={NAME} dbname=postgres"
    try:
        run_program(binaries / "pg_isready", "--dbname", address, account=layout.account)
    except Unusable:
        return False
    return True


def _pause(layout: Layout, deadline: float) -> None:
    if time.monotonic() > deadline:
        raise Unusable(f"Postgres took no connection for {START_SECONDS} seconds. {_last_words(layout)}")
    time.sleep(POLL_SECONDS)


def _last_words(layout: Layout) -> str:
    lines = layout.log.read_text("utf-8", errors="replace").splitlines()[-6:]
    return "\n  ".join([f"Put right what {layout.log} reports, and start again:", *lines])
