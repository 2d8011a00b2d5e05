"""Installs packages from conda-forge, once for each user of the machine."""

import hashlib
import re
import shutil
import subprocess
import sys
from pathlib import Path

from service.errors import Unusable
from service.postgres.accounts import our_account
from service.postgres.folders import is_folder_of, programs_folders, writable_programs_folder
from service.postgres.locks import locked

COMPLETE = ".complete"  # A marker, since packages have their folder written into them and cannot be moved.


def install(*packages: str) -> Path:
    """The bin folder of an environment with these packages, such as `install("nodejs >=22")`."""
    try:
        prefix = writable_programs_folder() / _name(packages)
        if not (prefix / COMPLETE).exists():
            with locked(prefix.parent) as lock:
                if not (prefix / COMPLETE).exists():
                    _fill(prefix, packages, lock)
    except OSError as error:
        raise Unusable(f"Cannot install {', '.join(packages)} from conda-forge: {error}") from error
    return prefix / "bin"


def installed() -> list[Path]:
    """The bin folders of earlier installations."""
    ours = [folder for folder in programs_folders() if is_folder_of(folder, our_account())]
    return [marker.with_name("bin") for folder in ours for marker in sorted(folder.glob(f"*/{COMPLETE}"))]


def _name(packages: tuple[str, ...]) -> str:
    digest = hashlib.sha256("\n".join(sorted(packages)).encode()).hexdigest()
    return re.split(r"[^\w-]", min(packages))[0] + "-" + digest[:8]


def _fill(prefix: Path, packages: tuple[str, ...], lock: int) -> None:
    names = ", ".join(packages)
    print(f"Installing {names} from conda-forge into {prefix}. This happens once.", file=sys.stderr)
    shutil.rmtree(prefix, ignore_errors=True)
    # A process of its own can be interrupted at once, and have a umask that lets other accounts read.
    download = subprocess.run(
        [sys.executable, "-P", Path(__file__).with_name("conda_download.py"), prefix, *packages],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
        umask=0o022,
        pass_fds=[lock],
    )
    if download.returncode != 0:
        shutil.rmtree(prefix, ignore_errors=True)
        cause = download.stdout.strip() or f"the download ended with status {download.returncode}"
        raise Unusable(f"Cannot install {names} from conda-forge: {cause}")
    (prefix / COMPLETE).touch()
