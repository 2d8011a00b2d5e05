"""Chooses the system account that Postgres runs as, since it refuses to run as root."""

import os
import pwd
from pathlib import Path

import msgspec

OVERFLOW_ID = 65534  # What Linux calls "nobody", even where no account bears the name.


class Account(msgspec.Struct, frozen=True):
    uid: int
    gid: int

    @property
    def is_ours(self) -> bool:
        return self.uid == os.geteuid()

    @property
    def has_name(self) -> bool:
        """A container may run as a bare number."""
        try:
            pwd.getpwuid(self.uid)
        except KeyError:
            return False
        return True


def our_account() -> Account:
    return Account(os.geteuid(), os.getegid())


def owner_of(path: Path) -> Account:
    status = path.stat()
    try:
        return Account(status.st_uid, pwd.getpwuid(status.st_uid).pw_gid)
    except KeyError:
        return Account(status.st_uid, status.st_gid)


def unprivileged_account() -> Account:
    """Our own account, unless that is root."""
    if os.geteuid() != 0:
        return our_account()
    for name in ("postgres", "_postgres", "nobody"):
        try:
            entry = pwd.getpwnam(name)
        except KeyError:
            continue
        return Account(entry.pw_uid, entry.pw_gid)
    return Account(OVERFLOW_ID, OVERFLOW_ID)


def hand_over(folder: Path, account: Account) -> None:
    """Gives a folder and all in it to the account; the folder last, so that its owner marks the job done."""
    if account.is_ours:
        return
    for _, folders, files, parent in os.fwalk(folder, topdown=False):
        for name in folders + files:
            os.chown(name, account.uid, account.gid, dir_fd=parent, follow_symlinks=False)
    os.chown(folder, account.uid, account.gid, follow_symlinks=False)
