"""Runs two scratch servers that witness each other, each with a database and keys of its own."""

import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import uvloop
from msgspec import Struct
from msgspec.structs import replace

from events.cosignatures import WitnessKey
from service.app import App
from service.client.own_server import own_server
from service.http.server import address
from service.postgres.cluster import private_cluster
from service.settings import Settings
from service.site import open_site
from service.witness.feature import Witness
from service.witness.logs import add_log
from service.witness_client.address import WitnessAt


class Club(Struct, frozen=True):
    root: str
    app: App  # It runs in a thread of its own.


@contextmanager
def two_clubs(folder: Path, north: socket.socket, south: socket.socket) -> Iterator[tuple[Club, Club]]:
    with ExitStack() as stack:

        def create(name: str) -> Settings:
            url = stack.enter_context(private_cluster(folder / name))
            return Settings(database_url=url, key_file=folder / f"{name}.key", origin=f"{name}.example")

        def serve(settings: Settings, listener: socket.socket, key: WitnessKey, other: socket.socket) -> Club:
            witnessed = replace(settings, witnesses=(WitnessAt(key, f"{address(other)}/witness"),))
            return Club(address(listener), stack.enter_context(own_server(witnessed, listener)))

        first, second = create("north"), create("south")
        north_key, south_key = uvloop.run(_introduce(first, second))
        yield serve(first, north, south_key, south), serve(second, south, north_key, north)


async def _introduce(first: Settings, second: Settings) -> tuple[WitnessKey, WitnessKey]:
    """What `vortejo witness add` does at each club. Gives their keys as witnesses."""
    async with open_site(first) as one, open_site(second) as other:
        await add_log(one.pool, other.signer.verifier)
        await add_log(other.pool, one.signer.verifier)
        return await Witness(one).key(), await Witness(other).key()
