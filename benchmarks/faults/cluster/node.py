"""One machine of the cluster: namespaces in which the recipe is installed, and etcd and Patroni run."""

import asyncio
import signal
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from enum import Enum
from pathlib import Path

from benchmarks.faults.cluster.network import BRIDGE, ip
from benchmarks.faults.cluster.programs import call, spawn
from benchmarks.faults.postgres import send
from service.errors import Unusable

# The node's first process. It ends when the run closes its input or dies, and Linux then ends all the others.
# The watchdog is hidden, since a frozen Patroni would reset the real machine with it.
_BOOT = """
    set -e
    cd "$1"
    mkdir etc work etcd postgresql
    mount -t overlay -o lowerdir=/etc,upperdir=etc,workdir=work overlay /etc
    mount --bind etcd /var/lib/etcd
    mount --bind postgresql /var/lib/postgresql
    mount -t tmpfs tmpfs /run
    mount -t tmpfs tmpfs /dev/shm
    install -m 0 /dev/null /run/nothing
    if [ -e /dev/watchdog ]; then mount --bind /run/nothing /dev/watchdog; fi
    install -d -o etcd /var/lib/etcd
    install -d -o postgres /var/lib/postgresql /run/postgresql
    echo ready
    cat
    exit
"""
_NAMESPACES = ("--net", "--mount", "--ipc", "--pid")


class Part(Enum):
    """Some of a node's processes, as `pgrep` finds them."""

    ETCD = ("--uid=etcd",)
    PATRONI = ("--uid=postgres", "--exact", "patroni")
    DATABASE = ("--uid=postgres",)  # Patroni and Postgres
    WAL_WRITER = ("--uid=postgres", "--full", "walwriter")  # Postgres recovers from its end as from a crash.
    ALL = ("--uid=etcd,postgres",)


class Node:
    def __init__(self, name: str, address: str, folder: Path) -> None:
        self.name = name
        self.address = address
        self._folder = folder
        self._first_pid = ""

    @property
    def entrance(self) -> tuple[str, ...]:
        """A command that is put after this runs on the node."""
        return "nsenter", f"--target={self._first_pid}", *_NAMESPACES

    @asynccontextmanager
    async def booted(self) -> AsyncIterator[None]:
        disk = self._folder / self.name
        disk.mkdir()
        holder = await spawn("unshare", *_NAMESPACES, "--fork", "--mount-proc", "sh", "-c", _BOOT, "-", disk)
        assert holder.stdin
        assert holder.stdout
        try:
            if (said := await holder.stdout.readline()) != b"ready\n":
                raise Unusable(f"Cannot make the namespaces of {self.name}: {said.decode()}")
            [self._first_pid] = (await call("pgrep", f"--parent={holder.pid}")).split()
            await ip(
                (),
                f"link add name {self.name} type veth peer name eth0 netns {self._first_pid}",
                f"link set {self.name} master {BRIDGE} up",
            )
            await ip(
                self.entrance, "link set lo up", f"address add {self.address}/24 dev eth0", "link set eth0 up"
            )
            yield
        finally:
            holder.stdin.close()
            await holder.wait()

    async def start(self) -> None:
        """Starts whichever service is not running, as Debian's units do."""
        if not await self._pids(Part.ETCD):
            await self._start_service("etcd", "etcd", "set -a; . /etc/default/etcd; exec etcd")
        if not await self._pids(Part.PATRONI):
            await self._start_service("patroni", "postgres", "exec patroni /etc/patroni/config.yml")

    async def kill(self, part: Part) -> None:
        """All are stopped first, so that none lives to see another die."""
        send(signal.SIGKILL, doomed := await self._stop(part))
        while doomed & await self._pids(part):  # noqa: ASYNC110
            await asyncio.sleep(0.05)

    @asynccontextmanager
    async def frozen(self, part: Part) -> AsyncIterator[None]:
        stopped = await self._stop(part)
        try:
            yield
        finally:
            send(signal.SIGCONT, stopped)

    async def _stop(self, part: Part) -> set[int]:
        stopped: set[int] = set()
        while running := await self._pids(part) - stopped:
            send(signal.SIGSTOP, running)
            stopped |= running
        return stopped

    async def _pids(self, part: Part) -> set[int]:
        found = await call("pgrep", f"--ns={self._first_pid}", "--nslist=pid", *part.value, statuses=(0, 1))
        return set(map(int, found.split()))

    async def _start_service(self, service: str, user: str, script: str) -> None:
        account = "setpriv", f"--reuid={user}", f"--regid={user}", "--init-groups", "--reset-env"
        detached = "sh", "-c", 'setsid --fork "$@" >>"$0" 2>&1', self._folder / f"{self.name}-{service}.log"
        await call(*self.entrance, *detached, *account, "sh", "-c", script)
