"""Choosing among installations of Postgres; these are scripts that only tell a version."""

import os
import subprocess
import sys

import pytest

from service.errors import Unusable
from service.postgres import binaries, conda_forge, folders
from service.postgres.accounts import our_account
from service.postgres.binaries import SETTING, find_binaries


@pytest.fixture(autouse=True)
def bare_machine(tmp_path, monkeypatch):
    monkeypatch.delenv(SETTING, raising=False)
    monkeypatch.setenv("PATH", str(tmp_path / "path"))
    monkeypatch.setattr(binaries, "USUAL_PLACES", [f"{tmp_path}/usual/*"])
    for module in (folders, conda_forge):
        monkeypatch.setattr(module, "programs_folders", lambda: [tmp_path / "cache"])


def installation(folder, version):
    folder.mkdir(parents=True)
    for name in ("postgres", "initdb", "pg_isready"):
        (folder / name).write_text(f"#!/bin/sh\necho '{name} (PostgreSQL) {version}'\n")
        (folder / name).chmod(0o755)
    return folder


def find(major=None):
    return find_binaries(major, our_account())


def test_a_new_cluster_gets_the_one_on_the_path_and_an_old_one_its_own_version(tmp_path):
    on_path = installation(tmp_path / "path", "16.4 (Debian 16.4-1)")
    older = installation(tmp_path / "usual/15", "15.8")
    installation(tmp_path / "usual/17", "17.0")
    assert (find(), find(15)) == (on_path, older)


def test_one_too_old_is_passed_over_for_the_newest(tmp_path):
    installation(tmp_path / "path", "14.13")
    installation(tmp_path / "usual/15", "15.8")
    newest = installation(tmp_path / "usual/18", "18beta1")
    assert find() == newest


@pytest.mark.skipif(os.geteuid() != 0, reason="only root runs Postgres as another user")
def test_one_that_the_unprivileged_user_cannot_reach_is_refused(tmp_path, monkeypatch):
    monkeypatch.setenv(SETTING, str(installation(tmp_path / "closed", "16.4")))
    with pytest.raises(Unusable, match=r"as user \d+: Permission denied"):
        find_binaries()


def test_the_setting_overrules_the_system_and_only_a_complete_download_counts(tmp_path, monkeypatch):
    system = installation(tmp_path / "path", "16.4")
    chosen = installation(tmp_path / "chosen", "15.8")
    installation(tmp_path / "cache/a-interrupted/bin", "17.0")
    downloaded = installation(tmp_path / "cache/b-whole/bin", "17.0")
    downloaded.with_name(conda_forge.COMPLETE).touch()
    for setting, expected in [("", system), (str(chosen), chosen), ("conda-forge", downloaded)]:
        monkeypatch.setenv(SETTING, setting)
        assert find() == expected


@pytest.mark.parametrize(
    ("version", "major", "cause"),
    [
        (None, None, "has no program postgres"),
        ("14.2", None, "15 or newer is needed"),
        ("16.4", 15, "the cluster was made by Postgres 15"),
    ],
)
def test_an_unsuitable_setting_is_refused_with_its_cause(tmp_path, monkeypatch, version, major, cause):
    if version:
        installation(tmp_path / "chosen", version)
    monkeypatch.setenv(SETTING, str(tmp_path / "chosen"))
    with pytest.raises(Unusable, match=f"{SETTING}: .*{cause}"):
        find(major)


def test_a_failed_installation_is_explained_and_leaves_nothing(tmp_path):
    with pytest.raises(Unusable, match=r"Cannot install .* from conda-forge: .*version"):
        conda_forge.install("postgresql >=>")  # Refused before any download.
    assert list((tmp_path / "cache").iterdir()) == []


def test_the_installer_is_not_loaded_with_the_server():
    check = "import sys, service.postgres.cluster; print('rattler' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", check], text=True) == "False\n"
