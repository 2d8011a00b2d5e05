"""What `?witnessed=true` adds to a record."""

from base64 import b64decode

import pytest

from events.checkpoint import Checkpoint
from events.merkle import leaf_hash
from events.notes import Note, Signer, Verifier
from events.proofs import verify_inclusion
from service.keys.signing import rotate
from tests.support.api import eventually, start_game
from tests.support.cosigning import small_witness, until_cosigned
from tests.support.damage import DELETE, GARBLED, damage
from tests.support.processes import Processes


async def witnessed(server, path, *witnesses):
    """Each entry's index, its checkpoint's size, and the time at which each of the witnesses cosigned it."""
    await server.site.follower.settle()
    record, leaves = await server.get(f"{path}/record?witnessed=true"), await server.get("/ledger/entries")
    found = []
    for entry in record["witnessed"]:
        note, leaf = Note.parse(entry["checkpoint"]), leaves["entries"][entry["index"]]
        head, proof = Checkpoint.parse(note.text), [b64decode(part) for part in entry["proof"]]
        note.signed_by([Verifier.parse(record["key"])])
        assert (leaf["stream"], leaf["seq"]) == (path.rpartition("/")[2], entry["seq"])
        verify_inclusion(leaf_hash(leaf["leaf"].encode()), entry["index"], head.size, proof, head.root)
        times = [witness.at.key.cosigned_at(note) for witness in witnesses]
        found.append((entry["index"], head.size, *(at and at[11:16] for at in times)))
    return found


async def test_the_latest_append_and_each_lost_turn_in_each_witnesss_first_checkpoint(
    server, witness, start_server, clock
):
    table = await start_game(server, "triwordz", seats=3, move_seconds=600)  # indexes 0 to 3
    await until_cosigned(server)
    assert await witnessed(server, table.path, witness) == [(3, 4, "10:00")]

    async def time_out(server):
        clock.advance(660)
        await server.site.sweep()
        return await until_cosigned(server)

    assert await time_out(server) == 5
    await server.stop()
    async with small_witness(clock, "later.example") as later:
        clock.advance(60)
        server = await start_server(witnesses=(witness.at, later.at))
        await until_cosigned(server, 1)
        assert await time_out(server) == await until_cosigned(server, 1) == 6
        clock.advance(60)
        await table.players[0].on(server).post("/games", {"ruleset": "vortludo"})
        assert await until_cosigned(server) == await until_cosigned(server, 1) == 7
        await server.stop()
    assert await witnessed(await start_server(), table.path, witness, later) == [
        (3, 4, "10:00", None),
        (3, 5, None, "10:12"),
        (4, 5, "10:11", "10:12"),
        (5, 6, "10:23", "10:23"),
    ]


async def test_the_plain_record_is_unchanged_and_only_the_other_has_a_new_tag(start_server, witness):
    server = await start_server()
    table = await start_game(server)
    await table.surrender(0)
    await server.site.follower.settle()

    async def ask(query="", tag='"none"'):
        return await server.send("GET", f"{table.path}/record{query}", headers={"If-None-Match": tag})

    plain, empty = await ask(), await ask("?witnessed=true")
    assert "witnessed" not in plain.json
    assert empty.json == plain.json | {"witnessed": []}
    server = await start_server(witnesses=(witness.at,))
    await until_cosigned(server)
    assert (await ask()).body == (await ask("?witnessed=false")).body == plain.body
    assert (await ask("", plain.headers["ETag"])).status == 304
    cosigned = await ask("?witnessed=true", f"{plain.headers['ETag']}, {empty.headers['ETag']}")
    assert len(cosigned.json["witnessed"]) == 1
    await start_game(server)
    await until_cosigned(server)
    assert (await ask("?witnessed=true", cosigned.headers["ETag"])).status == 304
    assert (await ask("?witnessed=perhaps")).refusal == (400, "bad_query")


async def test_a_tournament_after_a_new_key(server, witness, start_server, key_file):
    ana = await server.sign_up("Ana")
    cup = await ana.post("/tournaments", {"name": "Cup", "ruleset": "vortludo", "system": "swiss"})
    await until_cosigned(server)
    async with server.site.pool.acquire() as connection:
        await rotate(connection, key_file)
    await server.stop()
    server, path = await start_server(), f"/tournaments/{cup['id']}"
    assert await witnessed(server, path, witness) == [(0, 1, "10:00")]
    assert "witnessed" not in await server.get(f"{path}/record")


async def test_damage_leaves_out_only_what_it_has_spoilt(server, witness):
    table, pool = await start_game(server), server.site.pool
    await until_cosigned(server)
    await table.surrender(0)
    await until_cosigned(server)
    await damage(pool, table.id, 2, GARBLED)
    assert await witnessed(server, table.path, witness) == [(3, 4, "10:00")]
    await damage(pool, table.id, (await server.get("/ledger/entries"))["entries"][3]["seq"], DELETE)
    assert await witnessed(server, table.path, witness) == [(2, 3, "10:00")]

    await pool.execute("ALTER TABLE ledger DISABLE TRIGGER append_only")
    for change in (
        "UPDATE cosignatures SET signature = substr(signature, 1, 40)",
        "UPDATE ledger SET nodes = sha256('') WHERE position = 1",
        "DELETE FROM ledger WHERE position = 1",
    ):
        await pool.execute(change)
        assert (await server.get(f"{table.path}/record?witnessed=true"))["witnessed"] == []


@pytest.mark.slow
async def test_cosigning_outlives_an_outage_and_a_replica_that_lags_hides_nothing(
    tmp_path, start_server, witness
):
    async with Processes(tmp_path) as run:
        primary = await run.cluster()
        replica = await run.standby(primary, synchronous=False)
        server = await start_server(
            database_url=primary.url, replica_url=replica.url, witnesses=(witness.at,)
        )
        run.push_async_callback(server.stop)
        table = await start_game(server)
        await until_cosigned(server)
        witness.trusted = Signer.generate("someone.else").verifier
        await table.surrender(0)
        await eventually(lambda: server.site.replica.copy_of(table.id))
        await replica.sql("SELECT pg_wal_replay_pause()")
        await primary.stop()
        assert (await server.send("GET", "/ledger/witnesses")).status == 503
        await primary.start()
        witness.trusted = None
        await until_cosigned(server)
        assert await witnessed(server, table.path, witness) == [(3, 4, "10:00")]
