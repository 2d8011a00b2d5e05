"""The run's own network, which has no way out, and the partitions in it."""

import ctypes
import os
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from msgspec import Struct

from benchmarks.faults.cluster.programs import call
from service.errors import Unusable

CLONE_NEWNET = 0x40000000
BRIDGE = "switch"
RUN = "192.0.2.129"
NODES = ("192.0.2.1", "192.0.2.2", "192.0.2.3")
SERVERS_NETWORK = "192.0.2.128/25"


class Outlet(Struct, frozen=True):
    """The servers share the run's loopback. Towards the nodes, each has the address of its Unix group."""

    group: int
    address: str


OUTLETS = {"A": Outlet(64001, "192.0.2.131"), "B": Outlet(64002, "192.0.2.132")}
EVERYONE = (*NODES, *(outlet.address for outlet in OUTLETS.values()))


def leave_the_machines_network() -> None:
    """For good. Only threads and processes that start later follow."""
    if ctypes.CDLL(None, use_errno=True).unshare(CLONE_NEWNET):
        raise Unusable(f"Cannot make a network namespace: {os.strerror(ctypes.get_errno())}")


async def lay_network() -> None:
    if await call("ip", "-oneline", "address"):
        raise RuntimeError("This is not a network of the run's own")
    addresses = (RUN, *(outlet.address for outlet in OUTLETS.values()))
    await ip(
        (),
        "link set lo up",
        f"link add name {BRIDGE} up type bridge",
        *(f"address add {address}/24 dev {BRIDGE}" for address in addresses),
    )
    rules = "".join(
        f"oifname {BRIDGE} meta skgid {outlet.group} snat to {outlet.address};" for outlet in OUTLETS.values()
    )
    await _nft((), f"table ip outlets {{ chain out {{ type nat hook postrouting priority 100; {rules} }}; }}")


async def ip(entrance: Sequence[str], *commands: str) -> None:
    await call(*entrance, "ip", "-batch", "-", given="\n".join(commands))


@asynccontextmanager
async def partition(
    entrances: Sequence[Sequence[str]], address: str, others: Sequence[str], ports: Sequence[int] = ()
) -> AsyncIterator[None]:
    """Drops the packets between one address and the others, as they arrive, so that no sender is told.

    `entrances` lead into the nodes, in the order of cutting. With `ports`, only connections to those are cut.
    """
    table = f"table ip cut-{address}"
    far = f"{{ {', '.join(other for other in others if other != address)} }}"
    listed = f"{{ {', '.join(map(str, ports))} }}"
    rules = "".join(
        f'iifname != "lo" ip saddr {sender} ip daddr {receiver} {connections} drop;'
        for sender, receiver in ((address, far), (far, address))
        for connections in ((f"tcp sport {listed}", f"tcp dport {listed}") if ports else ("",))
    )
    for entrance in (*entrances, ()):
        await _nft(
            entrance, f"{table} {{ chain in {{ type filter hook prerouting priority -300; {rules} }}; }}"
        )
    try:
        yield
    finally:
        for entrance in (*entrances, ()):
            await _nft(entrance, f"delete {table}")


async def _nft(entrance: Sequence[str], script: str) -> None:
    await call(*entrance, "nft", "--file", "-", given=f"{script}\n")
