"""A pytest plugin: further sites, each with a database and a key of its own, that witness a log.

    witness = await start_witness()             # it witnesses the log of this test's `key_file`
    server = await start_server(witnesses=(WitnessAt(witness.key, witness.prefix),))

A witness is a `Server` with a `key` and a `prefix`. `witness_process` gives one that is a real process.
"""

from contextlib import AsyncExitStack
from itertools import count

import pytest

from events.notes import Signer
from service.keys.key_file import read_key, write_key
from service.witness.feature import Witness
from service.witness.logs import add_log
from tests.support.postgres import fresh_database


def log_key(key_file):
    """The key of the server that has this file. It is made here if that server has yet to start."""
    if read_key(key_file) is None:
        write_key(key_file, Signer.generate("log.example.org"))
    return read_key(key_file).verifier


@pytest.fixture
async def start_witness(cluster_url, migrated_template, start_server, key_file, tmp_path):
    """`logs` are the keys to witness, if not this test's. Other keywords are as for `start_server`."""
    numbers = count(1)
    async with AsyncExitStack() as stack:

        async def start(logs=None, **chosen):
            url = await stack.enter_async_context(fresh_database(cluster_url, migrated_template))
            own_file = tmp_path / f"witness-{next(numbers)}.key"
            witness = await start_server(database_url=url, key_file=own_file, **chosen)
            stack.push_async_callback(witness.stop)
            for key in [log_key(key_file)] if logs is None else logs:
                await add_log(witness.site.pool, key)
            witness.key, witness.prefix = await witness.app[Witness].key(), f"{witness.url}/witness"
            return witness

        yield start


async def witness_process(run, database_url, log, *arguments):
    """A `vortejo serve` of `Processes` that witnesses the key `log`. Call it again to restart it.

    Its `key` is text. `database_url` is not the log's own: take another from `fresh_database`.
    """
    storage = ("--database-url", database_url, "--key-file", run.folder / "witness-process.key")
    status, output = await run.command("witness", "add", log, *storage)
    assert status == 0, output
    witness = await run.serve(*storage, *arguments)
    witness.key, witness.prefix = (
        (await witness.get("/key", root="/witness")).strip(),
        f"{witness.url}/witness",
    )
    return witness
