"""The programs that read the files in deploy/. One that is not on PATH is downloaded once."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from service.postgres import conda_forge

PROMTOOL_PACKAGES = ("promtool", "prometheus")  # It has a package of its own from Debian 13 on.


@pytest.fixture
def caddy():
    return shutil.which("caddy") or conda_forge.install("caddy >=2.6") / "caddy"


@pytest.fixture
def promtool(tmp_path):
    """conda-forge lacks it. Debian's package is only unpacked, since installing it starts a Prometheus."""
    if found := shutil.which("promtool"):
        return found
    kept = Path(sys.prefix) / "bin/promtool"
    if not kept.exists():
        if not download_promtool(tmp_path):
            pytest.fail("Could not get promtool with apt-get. It comes with Prometheus: put it on PATH.")
        subprocess.run(["dpkg-deb", "--extract", next(tmp_path.glob("*.deb")), tmp_path], check=True)
        shutil.move(tmp_path / "usr/bin/promtool", kept)
    return kept


def download_promtool(folder):
    if not shutil.which("apt-get"):
        return False
    if os.geteuid() == 0:
        subprocess.call(["apt-get", "update", "--quiet"])
    return any(subprocess.call(["apt-get", "download", name], cwd=folder) == 0 for name in PROMTOOL_PACKAGES)
