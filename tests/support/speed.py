"""A pytest plugin that spares the whole run some work: the disk, the collector's, and an idle ending."""

import gc
import os
import shutil
import tempfile
from pathlib import Path

import pytest

MEMORY = Path("/dev/shm")
ROOM_NEEDED = 2 * 1024**3
# Whatever is not named holds short tests, which come last so that all processes finish together.
LONGEST_FIRST = ("tests/web/", "tests/benchmarks/", "tests/service/", "tests/docs/", "tests/games/search/")


def _memory_will_do():
    if not os.access(MEMORY, os.W_OK) or os.statvfs(MEMORY).f_flag & os.ST_NOEXEC:
        return False
    return shutil.disk_usage(MEMORY).free >= ROOM_NEEDED


@pytest.hookimpl(tryfirst=True)
def pytest_configure():
    """Clusters and databases are thousands of small files, and no test cuts the power."""
    if "TMPDIR" not in os.environ and _memory_will_do():
        os.environ["TMPDIR"] = tempfile.tempdir = str(MEMORY)


def _place(item):
    return [not item.nodeid.startswith(folder) for folder in LONGEST_FIRST]


def pytest_collection_modifyitems(items):
    items.sort(key=_place)


def pytest_collection_finish():
    """What has been imported stays to the end, so the garbage collector need not go through it again."""
    gc.freeze()
    gc.set_threshold(20_000)
