"""The cluster's faults. Each holds until the cluster has done what it should about it, and then heals."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from random import Random

from msgspec import Struct

from benchmarks.faults.cluster.network import EVERYONE, NODES, OUTLETS
from benchmarks.faults.cluster.node import Node, Part
from benchmarks.faults.cluster.nodes import ETCD_PORTS, PATRONICTL, POLL_SECONDS, POSTGRES_PORT, Cluster
from benchmarks.faults.cluster.programs import call
from benchmarks.faults.evidence import Span
from benchmarks.faults.rig import Rig
from benchmarks.faults.servers import Server
from service.log.outages import SHORTEST_OUTAGE_SECONDS

LONG_SECONDS = (8, 14)  # around the time after which each end gives up a silent connection


class Scene(Struct, frozen=True):
    """The cluster is whole, and play is under way."""

    rig: Rig
    cluster: Cluster
    primary: Node
    standby: Node  # either of the two
    server: Server
    chance: Random


async def cut_from_etcd(scene: Scene) -> None:
    async with scene.cluster.cut(scene.primary, NODES, *ETCD_PORTS):
        while not await scene.cluster.is_standby(scene.primary):  # noqa: ASYNC110
            await asyncio.sleep(POLL_SECONDS)
        await _failover(scene)


async def cut_from_one_standby(scene: Scene) -> None:
    async with scene.cluster.cut(scene.primary, [scene.standby.address], POSTGRES_PORT):
        await _play_resumes(scene)


async def cut_from_both_standbys(scene: Scene) -> None:
    """The primary keeps its lock in etcd, so play waits for the network."""
    async with scene.cluster.cut(scene.primary, NODES, POSTGRES_PORT):
        with scene.rig.outage():
            await asyncio.sleep(scene.chance.uniform(*LONG_SECONDS))


async def cut_from_other_nodes(scene: Scene) -> None:
    """The servers go on writing to it, until it shuts down under the commits that wait."""
    async with scene.cluster.cut(scene.primary, NODES):
        await _failover(scene)


async def cut_and_crash(scene: Scene) -> None:
    """Its recovery shows commits that no standby has, while the clients send those actions again.

    Patroni is frozen, or it would demote the primary about as soon as that had recovered.
    """
    async with scene.cluster.cut(scene.primary, NODES), scene.primary.frozen(Part.PATRONI):
        await asyncio.sleep(1)
        await scene.primary.kill(Part.WAL_WRITER)
        await _failover(scene)


async def cut_from_one_server(scene: Scene) -> None:
    async with scene.cluster.cut(scene.primary, [OUTLETS[scene.server.name].address]):
        await asyncio.sleep(scene.chance.uniform(*LONG_SECONDS))
        await scene.rig.play_goes_on(*(each for each in scene.rig.servers if each is not scene.server))
        await scene.rig.read_models_catch_up()


async def cut_from_everything(scene: Scene) -> None:
    async with scene.cluster.cut(scene.primary, EVERYONE):
        await _failover(scene)


async def kill_node(scene: Scene) -> None:
    async with _powered_off(scene.cluster, scene.primary):
        await _failover(scene)


async def kill_two_nodes(scene: Scene) -> None:
    """The standby comes back first, so play must go on without the primary's disk."""
    async with _powered_off(scene.cluster, scene.primary):
        async with _powered_off(scene.cluster, scene.standby):
            with scene.rig.outage():
                await asyncio.sleep(scene.chance.uniform(*LONG_SECONDS))
        await scene.standby.start()
        await _failover(scene)


async def freeze_node(scene: Scene) -> None:
    """It wakes in the belief that it is still the primary."""
    async with scene.primary.frozen(Part.ALL):
        await _failover(scene)


async def freeze_patroni(scene: Scene) -> None:
    """With no watchdog, there are then two primaries, and the servers can reach both."""
    async with scene.primary.frozen(Part.PATRONI):
        await scene.cluster.primary(among=scene.cluster.others(scene.primary))
        await _play_resumes(scene)


async def kill_patroni(scene: Scene) -> None:
    """The recipe's unit ends Postgres with it, and starts it again."""
    await scene.primary.kill(Part.DATABASE)
    await asyncio.sleep(2)


async def kill_etcd(scene: Scene) -> None:
    await scene.chance.choice((scene.primary, scene.standby)).kill(Part.ETCD)
    await asyncio.sleep(scene.chance.uniform(*LONG_SECONDS))
    await scene.rig.play_goes_on()


async def switch_over(scene: Scene) -> None:
    await call(
        *scene.standby.entrance, *PATRONICTL, "switchover", "--candidate", scene.standby.name, "--force"
    )
    await scene.cluster.primary(among=[scene.standby])


@asynccontextmanager
async def _powered_off(cluster: Cluster, node: Node) -> AsyncIterator[None]:
    """Its kernel must not tell anyone that the connections have closed."""
    async with cluster.cut(node, EVERYONE):
        await node.kill(Part.ALL)
        yield


async def _failover(scene: Scene) -> None:
    """The primary can confirm no commit. Returns once play goes on with another."""
    heirs = scene.cluster.others(scene.primary)
    since = time.time()
    until = await _last_moment_as_standbys(scene.cluster, heirs)
    if until - since > SHORTEST_OUTAGE_SECONDS:
        scene.rig.evidence.outages.append(Span(since, until))
    await scene.cluster.primary(among=heirs)
    await scene.rig.play_goes_on()


async def _last_moment_as_standbys(cluster: Cluster, nodes: Sequence[Node]) -> float:
    known = asked = time.time()
    while all([await cluster.is_standby(node) for node in nodes]):
        known = asked
        await asyncio.sleep(POLL_SECONDS)
        asked = time.time()
    return known


async def _play_resumes(scene: Scene) -> None:
    await asyncio.sleep(1)  # Receipts from before may still be on their way.
    await scene.rig.play_goes_on()


STRIKES: dict[str, Callable[[Scene], Awaitable[None]]] = {
    "cut the primary off from etcd": cut_from_etcd,
    "cut the primary off from one standby": cut_from_one_standby,
    "cut the primary off from both standbys": cut_from_both_standbys,
    "cut the primary off from the other nodes": cut_from_other_nodes,
    "cut the primary off from the other nodes, and crash it": cut_and_crash,
    "cut the primary off from one server": cut_from_one_server,
    "cut the primary off from everything": cut_from_everything,
    "kill the primary's node": kill_node,
    "kill the primary's node and another": kill_two_nodes,
    "freeze the primary's node": freeze_node,
    "freeze the primary's Patroni": freeze_patroni,
    "kill the primary's Patroni": kill_patroni,
    "kill a member of etcd": kill_etcd,
    "switch over": switch_over,
}
