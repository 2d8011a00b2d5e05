"""The three nodes, set up from the shipped files as docs/failover.md says, and what Patroni tells of them."""

import asyncio
import shlex
import ssl
from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, suppress
from itertools import product
from pathlib import Path

import aiohttp
import msgspec
from msgspec import Struct

from benchmarks.faults.cluster import network
from benchmarks.faults.cluster.node import Node
from benchmarks.faults.cluster.programs import call
from events.store.database import Connection
from service.database.url import DatabaseUrl
from service.errors import Unusable

PREPARE = Path(__file__).parents[3] / "deploy/cluster/prepare"
PATRONICTL = ("patronictl", "-c", "/etc/patroni/config.yml")
POSTGRES_PORT = 5432
ETCD_PORTS = (2379, 2380)
PATRONI_PORT = 8008
POLL_SECONDS = 0.5
PATIENCE = aiohttp.ClientTimeout(total=2)


class _Standby(Struct):
    sync_state: str = ""


class _Status(Struct):
    role: str = ""
    replication: list[_Standby] = []


class Cluster:
    def __init__(self, nodes: Sequence[Node], url: str, session: aiohttp.ClientSession) -> None:
        self.nodes = nodes
        self.url = url
        self._session = session

    @asynccontextmanager
    async def connected(self) -> AsyncIterator[Connection]:
        connection = await DatabaseUrl(self.url).connect([(await self.primary()).address])
        try:
            yield connection
        finally:
            connection.terminate()

    async def start(self) -> None:
        """Returns once the cluster is whole, whatever was down."""
        for node in self.nodes:
            await node.start()
        while not await self._is_whole():  # noqa: ASYNC110
            await asyncio.sleep(POLL_SECONDS)

    async def primary(self, among: Sequence[Node] = ()) -> Node:
        """Waits for a node that runs as the primary, and holds the lock in etcd."""
        while True:
            for node in among or self.nodes:
                if await self._ask(node, "primary"):
                    return node
            await asyncio.sleep(POLL_SECONDS)

    async def is_standby(self, node: Node) -> bool:
        """As its Postgres says now, whatever etcd does."""
        status = await self._ask(node, "health")
        return status is not None and status.role == "replica"

    def others(self, node: Node) -> list[Node]:
        return [each for each in self.nodes if each is not node]

    def cut(self, node: Node, others: Sequence[str], *ports: int) -> AbstractAsyncContextManager[None]:
        """The node goes unheard before it goes deaf, so that its last commits reach no standby."""
        entrances = [each.entrance for each in (*self.others(node), node)]
        return network.partition(entrances, node.address, others, ports)

    async def require_strangers_refused(self) -> None:
        """Someone with no node's key gets no answer from etcd or Patroni."""
        async with aiohttp.ClientSession(timeout=PATIENCE) as stranger:
            for node, port in product(self.nodes, (*ETCD_PORTS, PATRONI_PORT)):
                url = f"https://{node.address}:{port}/health"
                with suppress(aiohttp.ClientError, OSError):
                    async with stranger.get(url, ssl=False):
                        raise Unusable(f"{url} answers anyone.")

    async def _is_whole(self) -> bool:
        """Both standbys confirm each commit, and etcd allows either to take over."""
        primary = await self.primary()
        status = await self._ask(primary, "primary") or _Status()
        return [each.sync_state for each in status.replication] == ["sync", "sync"] and all(
            [await self._ask(node, "synchronous") for node in self.others(primary)]
        )

    async def _ask(self, node: Node, claim: str) -> _Status | None:
        """The node's status, if Patroni's health check of that name passes."""
        try:
            async with self._session.get(
                f"https://{node.address}:{PATRONI_PORT}/{claim}", timeout=PATIENCE
            ) as answer:
                return msgspec.json.decode(await answer.read(), type=_Status) if answer.ok else None
        except (aiohttp.ClientError, OSError):
            return None


@asynccontextmanager
async def installed_cluster(folder: Path) -> AsyncIterator[Cluster]:
    """Nothing runs on it yet."""
    files = folder / "recipe"
    nodes = [Node(f"node{number}", address, folder) for number, address in enumerate(network.NODES, 1)]
    await network.lay_network()
    await call(PREPARE, files, "--nodes", *network.NODES, "--servers", network.SERVERS_NETWORK)
    [url] = shlex.split((files / "database.env").read_text().partition("=")[2])
    tls = ssl.create_default_context(cafile=files / "authority.crt")
    tls.load_cert_chain(files / "node1/node.crt", files / "node1/node.key")
    async with AsyncExitStack() as stack:
        for node in nodes:
            await stack.enter_async_context(node.booted())
            await call(*node.entrance, "sh", files / node.name / "install")
        session = await stack.enter_async_context(
            aiohttp.ClientSession(connector=aiohttp.TCPConnector(ssl=tls))
        )
        yield Cluster(nodes, url.replace("/etc/vortejo-database.crt", f"{files}/authority.crt"), session)
