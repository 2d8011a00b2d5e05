"""A `vortejo serve` with two workers, and a witness that we did not write: aics-witness."""

import asyncio
import json
import subprocess
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from events.notes import Signer
from service.keys.key_file import write_key
from service.postgres import conda_forge
from tests.support.api import eventually, start_game
from tests.support.cosigning import until_cosigned, until_state
from tests.support.postgres import fresh_database
from tests.support.processes import ROOT, Processes

pytestmark = pytest.mark.slow

LOOPBACK = ("--listen", "127.0.0.1:0")  # Without this, it would listen on every address.


@pytest.fixture
def aics(tmp_path, monkeypatch):
    """The command, with a configuration of its own."""
    environment = Path(sys.prefix) / "outside-witness"
    if not (environment / "bin/pip").exists():
        python = conda_forge.install("python 3.12.*", "pip") / "python"
        subprocess.run([python, "-m", "venv", environment], check=True)
    pins = ROOT / "requirements/outside-witness.txt"
    subprocess.run([environment / "bin/pip", "install", "--quiet", "--no-deps", "-r", pins], check=True)
    monkeypatch.setenv("AICS_WITNESS_CONFIG", str(tmp_path / "witness.json"))
    return environment / "bin/aics-witness"


def set_up(aics, log_key):
    """Gives the witness's key."""
    subprocess.run([aics, "init", "--name", "outside.example/w1", *LOOPBACK], check=True)
    subprocess.run([aics, "add-log", "--origin", log_key.name, "--vkey", str(log_key)], check=True)
    return json.loads(subprocess.check_output([aics, "status", "--json"]))["witness"]["vkey"]


@asynccontextmanager
async def serving(aics, log):
    """Gives its address."""
    with log.open("w") as output:
        process = await asyncio.create_subprocess_exec(aics, "serve", *LOOPBACK, stderr=output)
    try:
        said = await eventually(lambda: log.read_text().partition("listening on ")[2])
        yield said.split()[0]
    finally:
        process.terminate()
        await process.wait()


async def test_it_cosigns_our_ledger_and_refuses_one_that_was_restored(
    aics, tmp_path, database_url, cluster_url
):
    signer, backup = Signer.generate("words.example.org"), tmp_path / "site.backup"
    key = set_up(aics, signer.verifier)
    async with (
        serving(aics, tmp_path / "witness.log") as url,
        fresh_database(cluster_url) as restored_url,
        Processes(tmp_path) as run,
    ):
        write_key(run.key_file, signer)
        witness = f"{key} {url}"

        async def first_audit(server):
            (state := tmp_path / "audit.json").unlink(missing_ok=True)
            return await run.command("audit", server.url, "--state", state, "--witness", witness)

        server = await run.serve("--database-url", database_url, "--workers", 2, VORTEJO_WITNESS=witness)
        table = await start_game(server)
        assert await until_cosigned(server) == 3
        assert (await run.command("backup", backup, "--database-url", database_url))[0] == 0
        await table.play(2)
        assert await until_cosigned(server) == 5
        status, said = await run.command("verify", server.url + table.path, "--witness", key, "--json")
        checked = [remark["detail"] for remark in json.loads(said)["checked"]]
        assert (status, any("outside.example/w1" in detail for detail in checked)) == (0, True), said
        status, said = await first_audit(server)
        assert (status, "5 entries that the witness outside.example/w1 cosigned" in said) == (0, True), said
        assert (await server.end(), "service.cosigning" in server.log) == (0, False)

        assert (await run.command("restore", backup, "--database-url", restored_url))[0] == 0
        server = await run.serve("--database-url", restored_url, "--witness", witness)
        await until_state(server, size=3, trouble="refused")
        assert "it has seen 5 entries, and the ledger has 3. Play goes on." in server.log
        assert (await first_audit(server))[0] == 1
        await (await start_game(server)).play(1)
        await eventually(lambda: json.loads(subprocess.check_output([aics, "evidence"])))  # It has said 422.
        await until_state(server, size=3, trouble="refused")
        status, said = await first_audit(server)
        assert (status, "of 7 entries does not extend the one of 5" in said) == (1, True), said
        assert server.log.count("has refused the ledger") == 1
