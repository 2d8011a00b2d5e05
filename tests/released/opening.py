"""Loads what a release stored, and compares what a server says of it with what that release said."""

import asyncio
import gzip
import json
import shutil
import subprocess

from events.canonical import canonical, digest
from events.receipt import Receipt
from service.backup.archive import open_backup
from service.backup.restore import restore
from service.postgres.binaries import find_binaries


def known_of(folder):
    return json.loads(gzip.decompress((folder / "site.json.gz").read_bytes()))


async def load_dump(folder, url, key_file):
    shutil.copy(folder / "signing.key", key_file)
    command = find_binaries() / "pg_restore", "--no-owner", "--exit-on-error", "--dbname", url
    await asyncio.to_thread(subprocess.check_call, [*command, folder / "database.dump"])


async def load_backup(folder, url, key_file):
    with open_backup(folder / "site.backup") as backup:
        assert await restore(url, key_file, backup) == []


def as_much_as(old, new):
    """`new`, without the fields that later releases have added."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {name: as_much_as(old[name], new[name]) for name in old.keys() & new.keys()}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(as_much_as, old, new))
    return new


async def require_kept(server, receipts):
    for note in receipts:
        said = Receipt.parse(note.partition("\n\n")[0] + "\n")
        entries = await server.get(f"/games/{said.stream}/events?after={said.seq - 1}")
        assert digest(canonical(entries["events"][0]["event"])) == said.hash
