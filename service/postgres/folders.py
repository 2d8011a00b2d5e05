"""Knows where data and downloaded programs live on each system, and makes such folders safely."""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

from service.errors import Unusable
from service.postgres.accounts import Account, our_account


def default_data_folder() -> Path:
    if sys.platform == "darwin":
        return (Path("/") if os.geteuid() == 0 else _home()) / "Library/Application Support/vortejo"
    if os.geteuid() == 0:
        return Path("/var/lib/vortejo")
    return _xdg_folder("XDG_DATA_HOME", ".local/share")


def programs_folders() -> list[Path]:
    """Where downloaded programs may be, best first. Root's are outside its home, for Postgres to reach."""
    if os.geteuid() == 0:
        usual = Path("/Library/Caches/vortejo" if sys.platform == "darwin" else "/var/cache/vortejo")
    elif sys.platform == "darwin":
        usual = _home() / "Library/Caches/vortejo"
    else:
        usual = _xdg_folder("XDG_CACHE_HOME", ".cache")
    return [usual, Path(f"/var/tmp/vortejo-{os.geteuid()}")]


def writable_programs_folder() -> Path:
    candidates = programs_folders()
    for folder in candidates:
        with suppress(OSError, Unusable):
            folder.parent.mkdir(parents=True, exist_ok=True)
            claim_folder(folder, our_account(), 0o755)
            if os.access(folder, os.W_OK):
                return folder
    raise Unusable(f"There is nowhere to install programs. Make {candidates[0]} a folder that you own.")


def claim_folder(folder: Path, account: Account, mode: int) -> None:
    """Makes a folder for the account. In a place open to all, another user may have got there first."""
    with suppress(FileExistsError):
        folder.mkdir(mode)
    if not (is_folder_of(folder, account) or is_folder_of(folder, our_account())):
        raise Unusable(f"{folder} is in the way: it is not a folder, or it is another user's. Remove it.")
    folder.chmod(mode)
    if not account.is_ours:
        os.chown(folder, account.uid, account.gid, follow_symlinks=False)


def is_folder_of(path: Path, account: Account) -> bool:
    try:
        status = path.lstat()
    except OSError:
        return False
    return stat.S_ISDIR(status.st_mode) and status.st_uid == account.uid


def _home() -> Path:
    return Path(os.path.expanduser("~"))  # noqa: PTH111  Path.home() raises for a user with no name.


def _xdg_folder(variable: str, usual: str) -> Path:
    chosen = Path(os.environ.get(variable, ""))
    return (chosen if chosen.is_absolute() else _home() / usual) / "vortejo"
