"""Real `vortejo` processes and real Postgres clusters, which a test may stop, kill, freeze and promote.

    async with Processes(tmp_path) as run:
        cluster = await run.cluster()
        server = await run.serve("--database-url", cluster.url)

A server is an `Api`. Servers of one `Processes` share its key file. All is ended on leaving the block.
"""

import asyncio
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import AsyncExitStack, suppress
from pathlib import Path

import aiohttp

from service.postgres import postmaster
from service.postgres.creation import ensure_cluster, make_folders
from service.postgres.layout import NAME, PORT, Layout
from service.postgres.programs import run_program
from tests.support.api import Api, eventually
from tests.support.postgres import configure, execute, place_cluster

VORTEJO = (sys.executable, "-m", "service")
ROOT = Path(__file__).parents[2]


def children_of(pid):
    table = subprocess.check_output(["ps", "-A", "-o", "pid=", "-o", "ppid="], text=True)
    return [int(child) for child, parent in map(str.split, table.splitlines()) if int(parent) == pid]


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout
    return state.strip()[:1] not in ("", "Z")


def send(number, pids):
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, number)


class Cluster:
    """The Postgres in a data folder. Nothing starts it again but `start`, or a server given that `--data`."""

    def __init__(self, data):
        self.data = data
        self.layout = Layout.of(data)
        self._frozen = []

    @property
    def url(self):
        return self.layout.url

    def sql(self, *statements):
        return execute(self.url, *statements)

    async def configure(self, **settings):
        await configure(self.url, **settings)

    async def start(self):
        await asyncio.to_thread(postmaster.start, self.layout)

    async def stop(self):
        self.thaw()
        await asyncio.to_thread(postmaster.stop, self.layout)

    async def kill(self):
        self.freeze()
        send(signal.SIGKILL, self._frozen)
        self._frozen = []
        await eventually(lambda: not postmaster.is_alive(self.layout))

    def freeze(self):
        """Like a machine that has vanished: connections stay open, and nothing answers."""
        send(signal.SIGSTOP, [postmaster.recorded_pid(self.layout)])  # First, so that it starts no more.
        self._frozen = self.pids()
        send(signal.SIGSTOP, self._frozen)

    def thaw(self):
        send(signal.SIGCONT, self._frozen)
        self._frozen = []

    async def promote(self):
        assert await self.sql("SELECT pg_promote()")

    def pids(self):
        pid = postmaster.recorded_pid(self.layout)
        return [pid, *children_of(pid)]

    async def remove(self):
        if self.layout.cluster.exists():
            self.thaw()
            if postmaster.is_alive(self.layout):
                send(signal.SIGQUIT, [postmaster.recorded_pid(self.layout)])
            await self.stop()
            shutil.rmtree(self.layout.socket_folder, ignore_errors=True)
        shutil.rmtree(self.data, ignore_errors=True)


def url_of(*clusters):
    """One URL that names them all."""
    hosts = ",".join(str(cluster.layout.socket_folder) for cluster in clusters)
    return f"postgresql://{NAME}@/{NAME}?host={hosts}&port={PORT}"


async def until_accepted(table, seat, action):
    """Retries as a client does. Nothing but a 503 may come before the receipt."""
    while (answer := await table.send(seat, action)).status == 503:  # noqa: ASYNC110
        await asyncio.sleep(0.1)
    table.receipts.append(answer.ok()["receipt"])


class ServerProcess(Api):
    def __init__(self, session, url, process, log):
        super().__init__(session, url)
        self.process = process
        self.port = url.rpartition(":")[2]
        self._log = log

    @property
    def log(self):
        return self._log.read_text()

    def workers(self):
        return children_of(self.process.pid)

    async def health(self):
        return (await self.send("GET", "/healthz", root="")).status

    async def end(self, number=signal.SIGTERM, seconds=5):
        """Gives the exit status. Fails if the process outlasts the five seconds that are promised."""
        self.process.send_signal(number)
        await eventually(lambda: self.process.returncode is not None, seconds)
        return self.process.returncode


class Processes(AsyncExitStack):
    def __init__(self, folder, vortejo=VORTEJO):
        super().__init__()
        self.folder = folder
        self.vortejo = vortejo
        self.key_file = folder / "signing.key"
        self._environment = {
            **{name: value for name, value in os.environ.items() if not name.startswith("VORTEJO_DATA")},
            "VORTEJO_KEY_FILE": str(self.key_file),
            "VORTEJO_FOLLOWER": "inside",  # so that a test has the same processes on any machine
        }

    def data_folder(self):
        """A place for a cluster that does not exist yet."""
        cluster = Cluster(Path(tempfile.mkdtemp(prefix="data-", dir=self.folder)))
        self.push_async_callback(cluster.remove)
        make_folders(cluster.data, cluster.layout)
        return cluster

    async def cluster(self, *, fsync=False):
        """A new, running cluster. Killing Postgres loses nothing without `fsync`; only a power cut would."""
        cluster = self.data_folder()
        place_cluster(cluster.data, fsync="on" if fsync else "off", wal_retrieve_retry_interval="100ms")
        await cluster.start()
        return cluster

    async def standby(self, primary, *, synchronous=True):
        standby = self.data_folder()
        await asyncio.to_thread(
            run_program,
            primary.layout.binaries() / "pg_basebackup",
            f"--dbname={primary.url}&application_name={standby.data.name}",
            f"--pgdata={standby.layout.cluster}",
            *("--write-recovery-conf", "--checkpoint=fast", "--no-sync", "--no-manifest"),
        )
        ensure_cluster(standby.layout)
        await standby.start()
        if synchronous:
            await primary.configure(synchronous_standby_names=f'"{standby.data.name}"')
            in_step = "SELECT bool_or(sync_state = 'sync') FROM pg_stat_replication"
            await eventually(lambda: primary.sql(in_step))
        return standby

    async def serve(self, *arguments, **variables):
        """Returns once the server has printed its address. A later `--port` replaces the free one."""
        with tempfile.NamedTemporaryFile(dir=self.folder, suffix=".log", delete=False) as file:
            log = Path(file.name)
            process = await self._start("serve", "--port", "0", *arguments, stderr=file, **variables)
        line = (await asyncio.wait_for(process.stdout.readline(), 120)).decode()
        assert line.startswith("Vortejo is serving on http://"), log.read_text()
        session = await self.enter_async_context(aiohttp.ClientSession())
        return ServerProcess(session, line.split()[-1], process, log)

    async def command(self, *arguments):
        """Runs any subcommand to its end, and gives its status and all that it printed."""
        process = await self._start(*arguments, stderr=subprocess.STDOUT)
        output, _ = await process.communicate()
        return process.returncode, output.decode()

    async def _start(self, *arguments, stderr, **variables):
        process = await asyncio.create_subprocess_exec(
            *self.vortejo,
            *map(str, arguments),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=stderr,
            cwd=ROOT,
            env=self._environment | variables,
        )
        self.push_async_callback(_end, process)
        return process


async def _end(process):
    for number in (signal.SIGCONT, signal.SIGTERM):
        if process.returncode is None:
            send(number, [process.pid])
    try:
        await eventually(lambda: process.returncode is not None, 10)
    except TimeoutError:
        process.kill()
        raise
