"""The fuzzer's targets and the floods still fit the readers, and a reader that fails is noticed."""

import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.fuzz import targets
from benchmarks.fuzz.targets import TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_a_target_reads_an_edit_of_each_sample(name):
    target = TARGETS[name]
    assert target.samples()
    for seed, sample in enumerate(target.samples()):
        data = sample.read_bytes()
        target.read(target.edit(data, seed) or data)


def test_a_traceback_gets_through_a_target(monkeypatch):
    monkeypatch.setattr(targets.rescore, "parse_gcg", int)
    with pytest.raises(ValueError, match="invalid literal"):
        TARGETS["gcg"].read(b"x")


def test_floods_of_receipts_stay_within_the_caps():
    command = [sys.executable, "-m", "benchmarks.fuzz.growth", "receipts", "--share", "0.01"]
    run = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True, check=True)
    assert "more than 30 accents" in run.stdout
    assert "larger than the limit of 4 MB" in run.stdout.splitlines()[-1]
