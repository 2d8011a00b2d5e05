"""Where data lives when nobody says."""

import os
import sys
from pathlib import Path

import pytest

from service.postgres.folders import default_data_folder


@pytest.mark.parametrize(
    ("platform", "uid", "xdg", "expected"),
    [
        ("linux", 0, "/xdg", "/var/lib/vortejo"),
        ("linux", 1000, "", "/home/ana/.local/share/vortejo"),
        ("linux", 1000, "/xdg", "/xdg/vortejo"),
        ("linux", 1000, "relative", "/home/ana/.local/share/vortejo"),
        ("darwin", 0, "", "/Library/Application Support/vortejo"),
        ("darwin", 501, "", "/home/ana/Library/Application Support/vortejo"),
    ],
)
def test_default_data_folder(monkeypatch, platform, uid, xdg, expected):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        patch.setattr(os, "geteuid", lambda: uid)
        patch.setenv("HOME", "/home/ana")
        patch.setenv("XDG_DATA_HOME", xdg)
        assert default_data_folder() == Path(expected)
