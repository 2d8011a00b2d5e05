"""Gets programs from Debian's packages. A server is only unpacked, since installing would start it."""

import os
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

import pytest

from service.postgres.locks import locked


def unpack(folder, *packages):
    """Whether they could be had. What they depend on is not fetched."""
    if not shutil.which("apt-get"):
        return False
    _update()
    with tempfile.TemporaryDirectory() as downloads:
        if subprocess.call(["apt-get", "download", *packages], cwd=downloads) != 0:
            return False
        for file in Path(downloads).glob("*.deb"):
            subprocess.run(["dpkg-deb", "--extract", file, folder], check=True)
    return True


def program(name, *packages):
    """Its path. If it is missing, root installs these packages."""
    if not shutil.which(name) and shutil.which("apt-get") and os.geteuid() == 0:
        _update()
        _apt("install", "--yes", "--no-install-recommends", *packages)
    return shutil.which(name) or pytest.fail(f"Put {name} on PATH. On Debian: apt install {packages[0]}")


@cache
def _update():
    if os.geteuid() == 0:
        _apt("update")


def _apt(*arguments):
    """One at a time, since apt fails where another of the tests' processes holds its lock."""
    with locked(Path(sys.prefix)):
        subprocess.call(
            ["apt-get", "--quiet", *arguments], env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        )
