"""The stored form of events, and what the store promises."""

import asyncio
import json
from hashlib import sha256

import asyncpg
import pytest

from events.notes import Note, Verifier
from events.store.locks import Lock, locked
from tests.support.api import start_game


def hashed(value):
    """The format's hash, by the standard library alone."""
    return sha256(
        json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()
    ).hexdigest()


async def test_a_record_is_chained_sealed_and_signed_as_the_format_says(server):
    table = await start_game(server)
    await table.play(3)
    await table.surrender(0)
    record = await server.get(f"{table.path}/record")
    key, previous, hashes = Verifier.parse(record["key"]), "0" * 64, {}
    for seq, entry in enumerate(record["events"], 1):
        event = entry["event"]
        assert (event["seq"], event["prev"], event["stream"]) == (seq, previous, table.id)
        assert event.get("seal") == (hashed(entry["opened"]) if "opened" in entry else None)
        previous = hashed(event)
        if event.get("last"):
            hashes[seq] = previous

    assert (await table.view())["created"] == hashes.pop(1)
    assert [Note.parse(receipt).text for receipt in table.receipts] == [
        f"vortejo receipt 1\n{key.name}\n{table.id}\n{seq}\n{last}\n" for seq, last in hashes.items()
    ]
    assert all(Note.parse(receipt).signed_by([key]) for receipt in table.receipts)
    assert record["receipt"] == table.receipts[-1]
    assert record["names"] == {player.id: player.name for player in table.players}


@pytest.mark.parametrize("change", ["UPDATE events SET body = ''", "DELETE FROM events", "TRUNCATE events"])
@pytest.mark.parametrize("role", ["origin", "replica"])
async def test_events_cannot_be_changed(database_url, change, role):
    connection = await asyncpg.connect(database_url)
    await connection.execute(f"SET session_replication_role = {role}")
    with pytest.raises(asyncpg.RaiseError, match="append-only"):
        await connection.execute(change)
    await connection.close()


async def test_appends_share_a_commit_and_a_conflict_fails_only_its_own_game(server, start_server):
    first = await start_game(server)
    tables = [first] + [await start_game(server, players=first.players) for _ in range(7)]
    elsewhere = first.players[1].on(await start_server())
    await elsewhere.post(f"{first.path}/actions", {"type": "surrender"})

    async with server.site.pool.acquire() as blocker, blocker.transaction():
        await blocker.execute("LOCK streams IN SHARE MODE")
        sent = asyncio.gather(*(table.send(0, {"type": "surrender"}) for table in tables))
        await asyncio.sleep(0.5)
        assert not sent.done()
    assert [answer.status for answer in await sent] == [409] + [200] * 7
    commits = await server.site.pool.fetchval(
        "SELECT count(DISTINCT xmin::text) FROM events WHERE seq = 8 AND stream <> $1", first.id
    )
    assert commits < 7


async def test_a_burst_of_appends_goes_out_in_batches_of_like_size(start_server):
    server = await start_server(limits=False)
    ana, terms = await server.sign_up("Ana"), {"ruleset": "classic"}
    games = [(await ana.post("/games", terms))["id"] for _ in range(40)]

    await asyncio.gather(*(server.site.referee.cancel(game, ana.id) for game in games))

    commits = await server.site.pool.fetch("SELECT count(*) FROM events WHERE seq = 2 GROUP BY xmin::text")
    assert [count for [count] in commits] == [20, 20]


async def test_a_server_notices_that_the_database_has_gone_back_in_time(server):
    table = await start_game(server)
    seat, _ = await table.movers()
    # If the ledger took the pass meanwhile, its loss would rightly count as damage.
    async with server.site.pool.acquire() as connection, locked(connection, Lock.LEDGER):
        await table.act(type="pass")
        await connection.execute(
            """ALTER TABLE events DISABLE TRIGGER append_only;
               DELETE FROM events WHERE seq > 7;
               DELETE FROM outbox WHERE seq > 7;
               UPDATE streams SET seq = 7, hash = (SELECT sha256(body) FROM events WHERE seq = 7)"""
        )
    await server.site.follower.settle()
    assert (await table.send(1 - seat, {"type": "pass", "turn": 2})).refusal == (409, "turn_not_reached")
    assert (await table.view())["seq"] == 7
