"""Counts the cores that this process can keep busy, which in a container may be few of the machine's."""

import math
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath


def usable_cores(root: Path = Path("/")) -> int:
    """A part of a core does not count, but there is always one."""
    allowed = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return max(1, math.floor(min([allowed, *_quotas(root)])))


def _quotas(root: Path) -> Iterator[float]:
    """In cores. A control group is held to its own quota and to that of each group above it."""
    for folder in _groups(root):
        for files in ["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"]:  # versions 2 and 1
            with suppress(OSError, ValueError):  # Version 2 writes "max" for no quota, and version 1 "-1".
                quota, period = (int(word) for name in files for word in (folder / name).read_text().split())
                if quota > 0:
                    yield quota / period


def _groups(root: Path) -> Iterator[Path]:
    """A container may be told its group's whole path, and yet have that group mounted at the top."""
    with suppress(OSError, ValueError):
        for line in (root / "proc/self/cgroup").read_text().splitlines():
            _, controllers, path = line.split(":", 2)
            if not controllers or "cpu" in controllers.split(","):
                mount = root / "sys/fs/cgroup" / ("cpu" if controllers else "")
                group = PurePosixPath(path.lstrip("/"))
                yield from (mount / each for each in (group, *group.parents))
