"""Unpacks Debian's packages without installing them, which would start their servers."""

import os
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path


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


@cache
def _update():
    if os.geteuid() == 0:
        subprocess.call(["apt-get", "update", "--quiet"])
