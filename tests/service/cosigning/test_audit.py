"""An auditor asks a witness, whose word may catch an operator and can never frame one."""

import pytest
from aiohttp import web

from events.checkpoint import Checkpoint
from events.cosignatures import Cosigner, stamp_text
from events.merkle import EMPTY_ROOT
from events.notes import Note, Signer
from service.keys.signing import rotate
from service.witness_client.address import WitnessAt
from tests.support.api import start_game
from tests.support.commands import run_beside
from tests.support.cosigning import small_witness, until_cosigned, until_state
from tests.support.metrics import figures
from tests.support.postgres import execute, fresh_database


@pytest.fixture
def first_audit(tmp_path):
    async def run(server, status, *witnesses):
        await server.site.follower.settle()
        (state := tmp_path / "audit.json").unlink(missing_ok=True)
        options = [part for witness in witnesses for part in ("--witness", witness)]
        result = await run_beside("audit", server.url, "--state", state, *options)
        assert result.exit_code == status, result.output
        return result.stdout

    return run


async def test_a_ledger_rebuilt_with_the_same_key_is_refused_and_fails_a_first_audit(
    start_witness, start_server, cluster_url, migrated_template, first_audit, caplog
):
    other_site = await start_witness()
    witness = WitnessAt(other_site.key, other_site.prefix)
    server = await start_server(witnesses=(witness,))
    await (await start_game(server)).act(type="pass")
    assert await until_cosigned(server) == 4
    said = await first_audit(server, 0, witness)
    assert f"It extends the one of 4 entries that the witness {witness.key.name} cosigned at 2026-03" in said

    async with fresh_database(cluster_url, migrated_template) as url:
        playing = await start_server(database_url=url)
        table = await start_game(playing)
        for size, fault in (
            (3, "has shrunk from 4 entries to 3"),
            (4, "of 4 entries does not extend the one of 4"),
            (5, "of 5 entries does not extend the one of 4"),
        ):
            await first_audit(playing, 0)
            said = await first_audit(playing, 1, witness)
            assert f"This is not the ledger that the witness {witness.key.name} cosigned" in said
            assert fault in said
            caplog.clear()
            await execute(url, "DELETE FROM witnesses")  # Each size is to be refused by itself.
            rebuilt = await start_server(database_url=url, witnesses=(witness,))
            await until_state(rebuilt, size=0, at=None, trouble="refused")
            label, figure = f"{witness.key.name}+{witness.key.id.hex()}", await figures(rebuilt)
            assert figure[f"witness_trouble refused {label}"] == 1
            assert figure[f"witness_lag_appends {label}"] == size
            assert "restored to an earlier state or rebuilt" in caplog.text
            await table.act(type="pass")
            await rebuilt.stop()
        await playing.stop()


async def test_a_witness_that_holds_a_checkpoint_from_before_a_new_key(
    server, witness, start_server, key_file, first_audit, database_url
):
    await start_game(server)
    await until_cosigned(server)
    async with server.site.pool.acquire() as connection:
        await rotate(connection, key_file)
    await server.stop()
    server = await start_server()
    await start_game(server)
    assert "which that witness does not vouch for: 3." in await first_audit(server, 0, witness.at)
    await execute(
        database_url,
        "ALTER TABLE ledger DISABLE TRIGGER append_only",
        "DELETE FROM ledger WHERE position > 1",
    )
    assert witness.note in await first_audit(server, 1, witness.at)


async def test_a_witness_that_is_away_or_lies_gives_no_pass_and_accuses_nobody(
    server, witness, first_audit, clock
):
    await start_game(server)
    await until_cosigned(server)
    signer, ours = server.site.signer, await server.get("/ledger/checkpoint")
    invented = str(Checkpoint(signer.name, 9, bytes(32)))

    async with small_witness(clock, "liar.example") as liar:

        def cosigned(note, cosigner=liar.cosigner):
            return web.Response(text=note + cosigner.line(Note.parse(note).text, clock()))

        for answer, why in (
            (web.Response(status=404), "it has cosigned nothing for this log"),
            (web.Response(status=503), "it answers with HTTP 503"),
            (web.Response(text="<html>"), "its answer is not in the form of a signed note"),
            (cosigned(ours, Cosigner.generate("liar.example")), "its answer has no cosignature"),
            (cosigned(signer.sign(stamp_text("0" * 64))), "what it has cosigned is not a checkpoint"),
            (cosigned(ours.replace(signer.name, "other.example")), "it gives the checkpoint of another log"),
            (
                cosigned(signer.sign(str(Checkpoint(signer.name, 0, EMPTY_ROOT)))),
                "it has cosigned only an empty",
            ),
            (cosigned(Signer.generate(signer.name).sign(invented)), "it has cosigned another ledger"),
            (cosigned(ours.replace(Note.parse(ours).text, invented)), "it has cosigned another ledger"),
        ):

            async def give(request, answer=answer):
                return answer

            liar.instead = give
            said = await first_audit(server, 2, witness.at, liar.at)
            assert said.startswith("NOT FINISHED")
            assert f"The witness liar.example at {liar.at.url} vouches for nothing: {why}" in said
            assert "the witness witness.example cosigned" in said
    assert "it cannot be reached" in await first_audit(server, 2, liar.at)
