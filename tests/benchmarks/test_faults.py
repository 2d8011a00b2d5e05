"""A short fault run for real, and the parts of it that one run cannot show."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from benchmarks.faults import __main__ as cli
from benchmarks.faults.checks.outages import Turn, losses_in, stakes
from benchmarks.faults.disk import Disk
from benchmarks.faults.evidence import Evidence, Span, Step
from benchmarks.faults.faults import FAULTS
from benchmarks.faults.plan import plan
from benchmarks.faults.report import Finding, Report
from tests.support.processes import ROOT, is_running

SEED = 160340  # Its first faults are these: one outage, and quick ones that overlap.
SHORT = {
    "a witness lies",
    "stop every server",
    "kill Postgres",
    "step a clock",
    "fill the disk",
    "drop a commit's answer",
    "kill a server",
}


@pytest.mark.slow
def test_a_short_run_loses_nothing_finds_each_planted_loss_and_leaves_nothing_behind(tmp_path):
    command = sys.executable, "-m", "benchmarks.faults", "--faults=7", f"--seed={SEED}", "--json"
    run = subprocess.run([*command, "--logs", tmp_path], cwd=ROOT, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    report = json.loads(run.stdout)

    assert sum(report["faults"].values()) == 7
    assert {*report["faults"], *report["skipped"]} >= SHORT
    assert report["counts"]["receipts"] > report["counts"]["games"] >= 6
    assert report["counts"]["league seasons"] >= 2
    for counted in "games of format 1", "locked seats", "cosignatures kept", "outages of all servers":
        assert report["counts"][counted]
    assert len(report["checks"]) == 20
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
    rounds = [[blow for blow in together if not blow.fault.on_witness] for together in rounds]
    assert {len(together) for together in rounds} - {0} == {1, 2, 3}
    for together in rounds:
        assert len(together) == 1 or not any(blow.fault.alone for blow in together)
        targets = {"postgres" if blow.fault.on_postgres else blow.server for blow in together}
        assert len(targets) == len(together)


@pytest.mark.parametrize(
    ("ended", "outages", "steps", "is_lost"),
    [
        pytest.param(102, [], [], False, id="the whole time, with no outage"),
        pytest.param(101, [], [], True, id="too early, with no outage"),
        pytest.param(108.5, [(101, 108)], [], True, id="half a second short"),
        pytest.param(109, [(101, 108)], [], False, id="given back"),
        pytest.param(109, [(102, 109)], [], False, id="the time had run out before"),
        pytest.param(108, [(101, 108)], [(73, 75, 30)], False, id="a false clock has shown that time"),
        pytest.param(108, [(101, 108)], [(60, 62, 30)], True, id="it has shown another"),
        pytest.param(101, [], [(100.5, 102, 30)], True, id="a step that should be given back"),
        pytest.param(101, [], [(100.5, 102, 1.5)], False, id="a step too short to count"),
        pytest.param(100.2, [], [(100.1, 102, 1.5)], True, id="more than that step"),
        pytest.param(101, [], [(99.5, 101, 30, False)], False, id="while the clocks disagreed"),
        pytest.param(101, [], [(100.5, 101, 30, False)], True, id="more than they disagreed for"),
        pytest.param(101, [], [(90, 92, 30), (100.5, 102, 30)], False, id="one over a time that was shown"),
    ],
)
def test_a_timeout_after_a_turn_of_two_seconds_is_judged_in_true_time(ended, outages, steps, is_lost):
    turn = Turn("game", 7, Span(100, ended), deadline=102, charged=2, timed_out=True)
    evidence = Evidence(
        outages=[Span(*each) for each in outages],
        steps=[Step(Span(since, until), *rest) for since, until, *rest in steps],
    )
    assert bool(losses_in([turn], evidence)) == is_lost


@pytest.mark.parametrize(("charged", "is_lost"), [(13, False), (14, True), (3600, True)])
def test_a_step_over_a_time_that_was_shown_excuses_only_that_time_and_5_seconds_each_side(charged, is_lost):
    turn = Turn("game", 7, Span(100, 101), deadline=100 + charged, charged=charged, timed_out=True)
    evidence = Evidence(steps=[Step(Span(90, 92), 86400), Step(Span(100.5, 102), 86400)])
    assert bool(losses_in([turn], evidence)) == is_lost


def test_a_game_is_at_stake_if_its_turn_is_under_way_and_its_deadline_falls_in_the_outage():
    turns = [
        Turn("game", 7, Span(since, until), deadline, charged=0, timed_out=False)
        for since, until, deadline in [(99, 108, 101), (98, 99, 101), (99, 108, 3699), (97, 108, 99.5)]
    ]
    assert stakes(turns, Evidence(outages=[Span(100, 107)]))["games at stake in those outages"] == 1


@pytest.mark.parametrize("lacking", [None, "no mount"])
def test_a_folder_that_is_not_a_disk_of_its_own_is_never_filled(tmp_path, lacking):
    with pytest.raises(RuntimeError, match="not a disk of the run's own"), Disk(tmp_path, lacking).full():
        pass
    assert list(tmp_path.iterdir()) == []
