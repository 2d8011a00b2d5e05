"""The programs that read the files in deploy/. One that is missing is downloaded once."""

import shutil
import sys
from pathlib import Path

import pytest

from service.postgres import conda_forge
from tests.support.debian import unpack

PROMTOOL_PACKAGES = ("promtool", "prometheus")  # It has a package of its own from Debian 13 on.


@pytest.fixture
def caddy():
    return shutil.which("caddy") or conda_forge.install("caddy >=2.6") / "caddy"


@pytest.fixture
def compose():
    return conda_forge.install("docker-compose >=2") / "docker-compose"


@pytest.fixture
def promtool(tmp_path):
    """conda-forge lacks it. Debian's package is only unpacked, since installing it starts a Prometheus."""
    if found := shutil.which("promtool"):
        return found
    kept = Path(sys.prefix) / "bin/promtool"
    if not kept.exists():
        if not any(unpack(tmp_path, package) for package in PROMTOOL_PACKAGES):
            pytest.fail("Could not get promtool with apt-get. It comes with Prometheus: put it on PATH.")
        shutil.move(tmp_path / "usr/bin/promtool", kept)
    return kept
