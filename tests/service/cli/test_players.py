import asyncio

import pytest
from click.testing import CliRunner

from service.cli.main import vortejo
from tests.support.disputes import dispute, surrendered


@pytest.fixture
def players(database_url, key_file):
    async def run(*arguments):
        line = ["players", *arguments, "--database-url", database_url, "--key-file", str(key_file)]
        done = await asyncio.to_thread(CliRunner().invoke, vortejo, line, catch_exceptions=False)
        return done.exit_code, done.output.strip()

    return run


async def test_granting_and_revoking_are_public_events_that_take_effect_at_once(server, players):
    arbiter = await server.sign_up("Ĉiĉo")
    path, _ = await dispute(await surrendered(server))
    assert await players("revoke", "Ĉiĉo", "arbiter") == (0, "Ĉiĉo was not an arbiter.")
    assert await players("grant", "ĉiĉo", "arbiter") == (0, "Ĉiĉo is now an arbiter.")
    assert await players("grant", "Ĉiĉo", "arbiter") == (0, "Ĉiĉo is already an arbiter.")
    assert await server.get("/arbiters") == {"arbiters": [{"id": arbiter.id, "name": "Ĉiĉo"}]}
    assert len((await arbiter.get("/disputes"))["disputes"]) == 1

    assert await players("revoke", "Ĉiĉo", "arbiter") == (0, "Ĉiĉo is no longer an arbiter.")
    ruling = await arbiter.send("POST", f"{path}/ruling", {"outcome": "void", "reason": "Too late."})
    assert ruling.refusal == (403, "not_arbiter")
    record = await server.get("/arbiters/record")
    assert [entry["event"]["type"] for entry in record["events"]] == ["ArbiterGranted", "ArbiterRevoked"]
    assert record["names"] == {arbiter.id: "Ĉiĉo"}
    assert "ledger" in record


async def test_an_unknown_name_or_role_is_named(players):
    assert await players("grant", "No\x1bbody", "arbiter") == (
        2,
        "Error: There is no player called 'No\\x1bbody'.",
    )
    assert (await players("grant", "Nobody", "king"))[0] == 2
