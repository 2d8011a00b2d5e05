"""The club's settings file means one thing to all that read it."""

import ctypes
import os
import re
import runpy
import subprocess
import sys
from itertools import takewhile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.processes import ROOT

CLUB = ROOT / "deploy/club"
UNQUOTED = r"""
URL=postgresql://me:pa$$word@db/games?sslmode=require&connect_timeout=5
# OLD=it's gone
FROM = Ana's "Word" Club <club@example.org>
OTHER=`id` $(id) ${HOME} ~ ; a\\b # ĉ
"""
MEANT = {
    "URL": "postgresql://me:pa$$word@db/games?sslmode=require&connect_timeout=5",
    "FROM": """Ana's "Word" Club <club@example.org>""",
    "OTHER": r"`id` $(id) ${HOME} ~ ; a\b # ĉ",
}
QUOTED = r"""
URL='postgresql://me:pa$$word@db/games?sslmode=require&connect_timeout=5'
FROM="Ana's \"Word\" Club <club@example.org>"
OTHER="\`id\` \$(id) \${HOME} ~ ; a\\b # ĉ"
"""

PIECES = st.sampled_from([*"aĉ&<$`#;='\" \t", "\\\\", "\\'", '\\"', "\\$", "\\a", "\\ ", "\\\n", "\nC="])
VALUES = st.lists(PIECES, max_size=12).map("".join)


def variables_of(command, folder):
    """What `command` adds to the environment, which it must print with `env -0`."""
    start = {"PATH": f"{folder}:{os.environ['PATH']}", "LC_ALL": "C.UTF-8"}
    printed = subprocess.check_output(command, env=start, cwd=folder, text=True)
    found = dict(line.split("=", 1) for line in printed.split("\0") if line)
    return {name: found[name] for name in found.keys() - {*start, "PWD", "SHLVL", "_"}}


@pytest.fixture
def read_by_command(tmp_path):
    """Runs the operator's `vortejo`, with a `runuser` that shows what it was given."""
    # The `python3` on the PATH may be a version manager's script, which sets variables of its own.
    (tmp_path / "python3").symlink_to(sys.executable)

    def read(text, encoding="utf-8"):
        (tmp_path / "vortejo.env").write_text(text, encoding)
        for name, script in {
            "vortejo": (CLUB / "vortejo").read_text().replace("/etc/", f"{tmp_path}/"),
            "runuser": '#!/bin/sh\nprintf "%s\\n" "$@" > arguments\nexec env -0',
        }.items():
            (tmp_path / name).write_text(script)
            (tmp_path / name).chmod(0o700)
        return variables_of([tmp_path / "vortejo", "backup", "a $b"], tmp_path)

    return read


@pytest.fixture
def read_by_systemd(tmp_path):
    """The function with which systemd reads an EnvironmentFile."""
    libraries = [*Path("/usr/lib").glob("*/systemd/libsystemd-shared-*.so")]
    if not libraries:
        pytest.skip("systemd is not installed")
    systemd = ctypes.CDLL(str(libraries[0]))

    def read(text):
        (tmp_path / "systemd.env").write_text(text)
        found = ctypes.POINTER(ctypes.c_char_p)()
        assert systemd.load_env_file(None, bytes(tmp_path / "systemd.env"), ctypes.byref(found)) >= 0
        return dict(line.decode().split("=", 1) for line in takewhile(bool, found))

    return read


@pytest.mark.parametrize("text", [UNQUOTED, QUOTED], ids=["unquoted", "quoted"])
def test_the_command_gets_values_and_arguments_as_they_are_written(read_by_command, tmp_path, text):
    assert read_by_command(text) == MEANT
    arguments = (tmp_path / "arguments").read_text().splitlines()
    assert arguments == ["-u", "vortejo", "--", "/opt/vortejo/bin/vortejo", "backup", "a $b"]


def test_a_comment_in_latin_1_does_no_harm_and_a_skipped_export_is_named(read_by_command, capfd):
    assert read_by_command("# Café\r\nA=1\r\nexport B=2\r\n", "latin-1") == {"A": "1"}
    assert "`export`" in capfd.readouterr().err


def test_the_supplied_file_and_the_manuals_example_mean_the_same_to_sh(read_by_command, tmp_path):
    supplied = (CLUB / "vortejo.env").read_text().replace("#VORTEJO", "VORTEJO")
    [example] = re.findall(
        r"```sh\n(VORTEJO_DATABASE_URL=[^`]*)```", (ROOT / "docs/operating.md").read_text()
    )
    for text in supplied, example, QUOTED:
        assert (
            read_by_command(text) == variables_of(["sh", "-aec", ". ./vortejo.env; env -0"], tmp_path) != {}
        )


def test_the_recipes_one_edit_gives_a_new_site_its_domain_as_origin(read_by_command):
    edited = (CLUB / "vortejo.env").read_text().replace("words.example.org", "club.example")
    assert read_by_command(edited)["VORTEJO_ORIGIN"] == "club.example"


@pytest.mark.slow
def test_the_command_reads_any_value_as_systemd_does(read_by_systemd):
    read_settings = runpy.run_path(str(CLUB / "vortejo"))["read_settings"]
    assert read_by_systemd(UNQUOTED) == read_by_systemd(QUOTED) == MEANT

    @settings(max_examples=3000)
    @given(VALUES)
    def agree(value):
        text = f"A={value}\n B = 'last' \n"
        by_systemd = read_by_systemd(text)
        assert read_settings(text) == {name: by_systemd[name] for name in by_systemd if name.isidentifier()}

    agree()
