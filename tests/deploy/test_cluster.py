"""The script that fills in the cluster's files. The fault run starts what it makes."""

import re
import subprocess
import sys

import pytest

from tests.support.processes import ROOT

NODES = ("--nodes", "10.0.0.1", "10.0.0.2", "10.0.0.3")


def prepare(folder, *options):
    command = sys.executable, ROOT / "deploy/cluster/prepare", folder, *options
    return subprocess.run(command, capture_output=True, text=True)


def contents(folder):
    return {str(path.relative_to(folder)): path.read_text() for path in folder.rglob("*") if path.is_file()}


def test_each_cluster_gets_secrets_of_its_own_which_are_private_and_never_replaced(tmp_path):
    for name in "one", "two":
        assert prepare(tmp_path / name, *NODES, "--servers", "10.0.1.7").returncode == 0
    one, two = contents(tmp_path / "one"), contents(tmp_path / "two")

    assert not any("${" in text for text in one.values())
    assert "hostssl vortejo vortejo 10.0.1.7/32 " in one["node2/patroni.yml"]
    assert len({re.search(r"vortejo:(\w+)@", files["database.env"])[1] for files in (one, two)}) == 2
    assert [name for name, text in one.items() if text == one["authority.key"]] == ["authority.key"]
    assert not any(path.stat().st_mode & 0o077 for path in tmp_path.rglob("*"))

    again = prepare(tmp_path / "one", *NODES, "--servers", "10.0.1.7")
    assert (again.returncode, contents(tmp_path / "one")) == (2, one)
    assert "may hold the passwords of a running cluster" in again.stderr


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ("--nodes 10.0.0.1 10.0.0.1 10.0.0.3 --servers 10.0.0.0/24", "an address of its own"),
        ("--nodes db1 db2 db3 --servers 10.0.0.0/24", "'db1'"),
        ("--nodes 10.0.0.1 10.0.0.2 10.0.0.3 --servers 10.0.0.0/33", "'10.0.0.0/33'"),
        ("--nodes 10.0.0.1 10.0.0.2 10.0.0.3 --servers 10.0.0.7/24", "write 10.0.0.0/24 for that network"),
        ("--nodes 127.0.0.1 10.0.0.2 10.0.0.3 --servers 10.0.0.0/24", "cannot reach a node at 127.0.0.1"),
    ],
)
def test_bad_addresses_are_refused_and_leave_nothing(tmp_path, options, complaint):
    refused = prepare(tmp_path / "cluster", *options.split())
    assert (refused.returncode, list(tmp_path.iterdir())) == (2, [])
    assert complaint in refused.stderr
