"""Creates a cluster, whole or not at all, or takes in one that was copied into place."""

import os
import shutil
import tempfile
from pathlib import Path

from service.errors import Unusable
from service.postgres.accounts import Account, hand_over, owner_of, unprivileged_account
from service.postgres.binaries import find_binaries
from service.postgres.layout import NAME, Layout
from service.postgres.locks import opened
from service.postgres.programs import OPEN_FILES, run_program, way_into

DRAFT = "unfinished-"
SETTINGS = """
# Vortejo's settings, for a machine with 1 GB of memory. They are yours to change.
max_connections = 120
shared_buffers = 128MB
effective_cache_size = 512MB
work_mem = 4MB
max_wal_size = 512MB
fsync = on
synchronous_commit = on
jit = off
log_checkpoints = off
"""


def make_folders(data: Path, layout: Layout) -> None:
    # Without the way in that Linux offers, root's Postgres has to walk through our folders.
    mode = 0o711 if os.geteuid() == 0 and not OPEN_FILES.is_dir() else 0o700
    for folder in (data, layout.home, layout.users):
        folder.mkdir(mode, parents=True, exist_ok=True)


def ensure_cluster(layout: Layout) -> None:
    """The caller holds the lock on the cluster's home."""
    if not layout.cluster.exists():
        _create(layout)
    elif layout.account.uid == 0 == os.geteuid():
        hand_over(layout.cluster, _account_for(layout))
    # Postgres refuses the wider permissions that a copy or an archive may have left.
    layout.cluster.chmod(0o700)


def _account_for(layout: Layout) -> Account:
    owner = owner_of(layout.home)
    return owner if owner.uid != 0 else unprivileged_account()


def _create(layout: Layout) -> None:
    account = _account_for(layout)
    if not account.has_name:
        raise Unusable(
            f"Postgres cannot create a cluster as user {account.uid}, who has no entry in /etc/passwd. "
            "Add one, run as another user, or give --database-url."
        )
    binaries = find_binaries(account=account)
    for abandoned in layout.home.glob(f"{DRAFT}*"):
        shutil.rmtree(abandoned, ignore_errors=True)
    draft = Path(tempfile.mkdtemp(prefix=DRAFT, dir=layout.home))
    try:
        hand_over(draft, account)
        _initialise(draft, binaries, account)
        draft.rename(layout.cluster)
    except Unusable as error:
        raise Unusable(
            f"Cannot create a Postgres cluster in {layout.home}. {error}\n"
            f"Choose a --data folder that user {account.uid} can use, with 100 MB free, "
            "or give --database-url."
        ) from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    with opened(layout.home) as home:
        os.fsync(home)


def _initialise(draft: Path, binaries: Path, account: Account) -> None:
    with opened(draft) as descriptor:
        folder = way_into(draft, descriptor, account)

        def run(program: str, *arguments: str, feed: str = "") -> None:
            run_program(binaries / program, *arguments, account=account, feed=feed, inherit=[descriptor])

        # The C locale exists everywhere, and no system upgrade changes its order under an index.
        # Trust is safe on a socket whose folder nobody else can enter.
        run(
            "initdb",
            f"--pgdata={folder}",
            f"--username={NAME}",
            "--encoding=UTF8",
            "--locale=C",
            "--auth-local=trust",
            "--auth-host=reject",
            "--data-checksums",
            "--no-sync",
        )
        alone = ("--single", "-F", "-D", str(folder), "-c", "exit_on_error=on", "postgres")
        run("postgres", *alone, feed=f"CREATE DATABASE {NAME}\n")
        with (draft / "postgresql.conf").open("a") as settings:
            settings.write(SETTINGS)
        run("initdb", f"--pgdata={folder}", "--sync-only")
