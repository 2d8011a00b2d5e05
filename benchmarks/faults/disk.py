"""A small disk of the run's own, which no other process sees and which is safe to fill."""

import ctypes
import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct

MEGABYTES = 256
CLONE_NEWNS = 0x20000
MS_REC_PRIVATE = 0x4000 | 0x40000
MNT_DETACH = 2


class Disk(Struct, frozen=True):
    folder: Path
    lacking: str | None = None  # why the folder is on the machine's own disk, if it is

    @contextmanager
    def full(self) -> Iterator[None]:
        if self.lacking or not self.folder.is_mount():
            raise RuntimeError(f"{self.folder} is not a disk of the run's own")
        ballast = self.folder / "ballast"
        try:
            with ballast.open("wb", buffering=0) as file:
                try:
                    for _ in range(MEGABYTES + 1):
                        file.write(bytes(2**20))
                except OSError as error:
                    if error.errno != errno.ENOSPC:
                        raise
            yield
        finally:
            ballast.unlink(missing_ok=True)


@contextmanager
def own_disk(folder: Path) -> Iterator[Disk]:
    """Mounts a tmpfs in a new mount namespace. Only threads and processes that start later are in it."""
    folder.mkdir(0o700)
    if sys.platform != "linux":
        yield Disk(folder, "only Linux has mount namespaces")
        return
    libc = ctypes.CDLL(None, use_errno=True)
    options = f"size={MEGABYTES}m,mode=711".encode()
    if (
        libc.unshare(CLONE_NEWNS)
        or libc.mount(None, b"/", None, ctypes.c_ulong(MS_REC_PRIVATE), None)
        or libc.mount(b"vortejo-faults", bytes(folder), b"tmpfs", ctypes.c_ulong(0), options)
    ):
        yield Disk(folder, f"cannot mount a private tmpfs: {os.strerror(ctypes.get_errno())}")
        return
    try:
        yield Disk(folder)
    finally:
        libc.umount2(bytes(folder), MNT_DETACH)
