"""Replaces the signing key, but only while nothing that signs with it is connected."""

import asyncio
from pathlib import Path

from events.store.database import Connection
from events.store.keys import PublicKey, public_keys
from events.store.locks import Lock
from service.backup import catalogue
from service.backup.save import NOTHING_THERE
from service.database import open_untouched
from service.database.presence import are_others_connected
from service.errors import Unusable
from service.keys.signing import rotate

LOOKS = 10  # a tenth of a second apart, since the connections of a server that has just stopped linger


async def rotate_key(database_url: str, key_file: Path) -> PublicKey:
    async with open_untouched(database_url) as connection:
        if not await catalogue.has_been_set_up(connection):
            raise Unusable(NOTHING_THERE)
        # A server that connects after the look must wait for this lock before it checks its key.
        await connection.execute("SELECT pg_advisory_lock($1)", Lock.KEYS)
        await connection.execute("SET synchronous_commit = on")
        await _require_alone(connection)
        await rotate(connection, key_file)
        return (await public_keys(connection))[-1]


async def _require_alone(connection: Connection) -> None:
    for _ in range(LOOKS):
        if not await are_others_connected(connection):
            return
        await asyncio.sleep(0.1)
    raise Unusable("A server or another command is using this database. Stop them all, then rotate the key.")
