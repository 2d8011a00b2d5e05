"""One failover of the recipe in deploy/cluster, for real."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.faults.cluster.programs import NEEDED
from tests.support import debian
from tests.support.processes import ROOT

SEED = 13  # Its first fault is this one.
FAULT = "cut the primary off from the other nodes, and crash it"
SERVICES = {"etcd": "etcd", "patroni": "patroni", "pg_ctlcluster": "postgresql"}


@pytest.fixture
def packages(monkeypatch):
    """What is installed for this test starts neither now nor at the next boot."""
    if sys.platform != "linux" or os.geteuid() != 0:
        pytest.skip("Only root on Linux can make the cluster's namespaces")
    monkeypatch.setenv("SYSTEMD_OFFLINE", "1")
    new = [service for program, service in SERVICES.items() if not shutil.which(program)]
    for program, names in NEEDED.items():
        debian.program(program, *names)
    if new and shutil.which("systemctl"):
        subprocess.run(["systemctl", "disable", *new], check=True)


@pytest.mark.slow
@pytest.mark.usefixtures("packages")
def test_a_standby_takes_over_from_a_primary_that_shows_unconfirmed_commits_and_nothing_is_lost(tmp_path):
    command = sys.executable, "-m", "benchmarks.faults", "--cluster", "--faults=1", f"--seed={SEED}", "--json"
    run = subprocess.run([*command, "--logs", tmp_path], cwd=ROOT, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    report = json.loads(run.stdout)

    assert report["faults"] == {FAULT: 1}
    assert report["counts"]["changes of primary"] == report["counts"]["outages that are judged"] == 1
    assert list(report["stops"]) == [FAULT]
    assert any("pg_rewind exit code=0" in log.read_text() for log in tmp_path.glob("node*-patroni.log"))
    folder = run.stderr.splitlines()[0].removeprefix("Working in ")
    assert not Path(folder).exists()
    assert folder not in subprocess.check_output(["ps", "-Aww", "-o", "args="], text=True)
