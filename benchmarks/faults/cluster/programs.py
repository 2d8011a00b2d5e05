"""Runs the system's programs that the cluster is made with."""

import asyncio
import os
import shutil
from pathlib import Path
from subprocess import PIPE, STDOUT

from service.errors import Unusable

PATH = "/usr/sbin:/usr/bin:/sbin:/bin"
# Each with the Debian packages that give it.
NEEDED = {
    "patroni": ("patroni", "python3-etcd"),
    "etcd": ("etcd-server",),
    "pg_ctlcluster": ("postgresql",),
    "nft": ("nftables",),
    "ip": ("iproute2",),
    "openssl": ("openssl",),
    "pgrep": ("procps",),
}


def require_programs() -> None:
    if os.geteuid() != 0:
        raise Unusable("Only root can make the cluster's namespaces.")
    missing = [each for name in NEEDED if not shutil.which(name, path=PATH) for each in NEEDED[name]]
    if missing:
        raise Unusable(f"The cluster needs Debian's packages: apt install {' '.join(missing)}")


async def spawn(*command: str | Path) -> asyncio.subprocess.Process:
    """Out of reach of Ctrl-C, and of variables that are meant for a real cluster."""
    return await asyncio.create_subprocess_exec(
        *command, stdin=PIPE, stdout=PIPE, stderr=STDOUT, cwd="/", env={"PATH": PATH}, start_new_session=True
    )


async def call(*command: str | Path, given: str = "", statuses: tuple[int, ...] = (0,)) -> str:
    process = await spawn(*command)
    output, _ = await process.communicate(given.encode() or None)  # One that reads nothing may have ended.
    if process.returncode not in statuses:
        raise Unusable(f"`{' '.join(map(str, command))}` failed: {output.decode()[-1000:]}")
    return output.decode()
