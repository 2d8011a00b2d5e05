"""The fuzzer's targets and the floods still fit the readers, and a reader that fails is noticed."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.fuzz import targets
from benchmarks.fuzz.targets import TARGETS
from dictionaries.shipped import shipped_words
from projections.verify import parse_record, verify


@pytest.mark.parametrize("name", TARGETS)
def test_a_target_reads_an_edit_of_each_sample(name):
    target = TARGETS[name]
    assert target.samples()
    for seed, sample in enumerate(target.samples()):
        data = sample.read_bytes()
        target.read(target.edit(data, seed) or data)


@pytest.mark.parametrize("sample", TARGETS["record"].samples(), ids=lambda sample: sample.stem)
def test_a_sample_record_is_sound_and_its_word_list_is_shipped(sample):
    """Otherwise its edits would stop short of some of the rules."""
    text = sample.read_text("utf-8")
    assert verify(parse_record(text)).sound
    assert [pin for pin in re.findall(r'"hash":"(\w+)"', text) if shipped_words(pin) is None] == []


def test_a_traceback_gets_through_a_target(monkeypatch):
    monkeypatch.setattr(targets.rescore, "parse_gcg", int)
    with pytest.raises(ValueError, match="invalid literal"):
        TARGETS["gcg"].read(b"x")


def test_floods_of_receipts_stay_within_the_caps():
    command = [sys.executable, "-m", "benchmarks.fuzz.growth", "receipts", "--share", "0.01"]
    run = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True, check=True)
    assert "more than 30 accents" in run.stdout
    assert "larger than the limit of 4 MB" in run.stdout.splitlines()[-1]
