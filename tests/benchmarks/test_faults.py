"""A short fault run for real, and the parts of it that one run cannot show."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from benchmarks.faults import __main__ as cli
from benchmarks.faults.disk import Disk
from benchmarks.faults.faults import FAULTS
from benchmarks.faults.plan import plan
from benchmarks.faults.report import Finding, Report
from tests.support.processes import ROOT, is_running

SEED = 1822  # Its first five faults are the quick ones below.
SHORT = {"kill a server", "kill Postgres", "drop a commit's answer", "step a clock", "fill the disk"}


@pytest.mark.slow
def test_a_short_run_loses_nothing_finds_each_planted_loss_and_leaves_nothing_behind(tmp_path):
    command = sys.executable, "-m", "benchmarks.faults", "--faults=5", f"--seed={SEED}", "--json"
    run = subprocess.run([*command, "--logs", tmp_path], cwd=ROOT, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    report = json.loads(run.stdout)

    assert sum(report["faults"].values()) == 5
    assert {*report["faults"], *report["skipped"]} >= SHORT
    assert report["counts"]["receipts"] > report["counts"]["games"] >= 6
    assert len(report["checks"]) == 10
    for finding in report["checks"].values():
        assert finding["losses"] == []
        assert finding["planted"]
    postmasters = re.findall(r"\[(\d+)] LOG:  starting PostgreSQL", (tmp_path / "postgres.log").read_text())
    assert postmasters
    assert not any(map(is_running, postmasters))
    folder = run.stderr.splitlines()[0].removeprefix("Working in ")
    assert folder.startswith("/tmp/vortejo-faults-")
    assert not Path(folder).exists()
    assert folder not in subprocess.check_output(["ps", "-Aww", "-o", "args="], text=True)


@pytest.mark.parametrize(
    ("finding", "status", "line"),
    [
        (Finding([], ["planted"]), 0, "ok  it holds"),
        (Finding(["a receipt is gone"]), 1, "a receipt is gone"),
        (Finding([], []), 1, "BLIND  it holds"),
    ],
)
def test_a_loss_or_a_blind_check_fails_the_run(monkeypatch, finding, status, line):
    report = Report(1, 1, {}, {}, {}, {"another": Finding([], ["planted"]), "it holds": finding})
    monkeypatch.setattr(cli, "_run", lambda *_: report)

    result = CliRunner().invoke(cli.command)

    assert result.exit_code == status
    assert line in result.output


def test_the_seed_fixes_the_plan_and_faults_overlap_only_on_different_targets():
    rounds = plan(FAULTS, 200, seed=7)
    blows = [blow for together in rounds for blow in together]

    assert rounds == plan(FAULTS, 200, seed=7) != plan(FAULTS, 200, seed=8)
    assert len(blows) == 200
    assert {blow.fault for blow in blows[: len(FAULTS)]} == set(FAULTS)
    assert {len(together) for together in rounds} == {1, 2, 3}
    for together in rounds:
        targets = {"postgres" if blow.fault.on_postgres else blow.server for blow in together}
        assert len(targets) == len(together)


@pytest.mark.parametrize("lacking", [None, "no mount"])
def test_a_folder_that_is_not_a_disk_of_its_own_is_never_filled(tmp_path, lacking):
    with pytest.raises(RuntimeError, match="not a disk of the run's own"), Disk(tmp_path, lacking).full():
        pass
    assert list(tmp_path.iterdir()) == []
