"""What a server does once its stored events or texts have been damaged."""

import json
from contextlib import asynccontextmanager

from aiohttp import WSMsgType

from dictionaries.graph import WordGraph
from events.chain import chain
from events.instant import DAY, HOUR
from games.commands import Surrender
from games.decide import decide
from projections.verify import parse_record, verify
from service.disputes.extensions import extend_all
from tests.support.api import PASSWORD, eventually, start_game
from tests.support.commands import run_beside
from tests.support.damage import BACKDATED, DELETE, GARBLED, OTHER_TILE, damage, replacing, setting
from tests.support.disputes import appoint, dispute, surrendered
from tests.support.tournaments import Club

# 1 GameCreated, 2-3 PlayerJoined, 4 GameStarted, 5-6 TilesDrawn, 7 TurnStarted, 8 TurnPassed, 9 TurnStarted,
# and in a finished game 10 PlayerSurrendered and 11 GameEnded.
DAMAGE = [
    (1, DELETE),
    (1, GARBLED),
    (1, replacing("opened", '"secret":".', '"secret":"x')),
    (3, DELETE),
    (5, OTHER_TILE),
    (5, setting("opened", "'{'")),
    (5, setting("opened", "NULL")),
    (8, BACKDATED),
    (8, DELETE),
    (8, GARBLED),
    (8, setting("body", "''")),
]
TO_THE_ENDING = [(11, replacing("body", r'"winners":\[1', '"winners":[0')), (11, GARBLED), (11, DELETE)]
TO_THE_LAST_TURN = [(9, BACKDATED), (9, GARBLED), (9, DELETE)]


async def begun(server, players=None):
    table = await start_game(server, players=players, rated=False)
    await table.act(type="pass")
    await server.site.follower.settle()
    return table


async def finished(server, players=None):
    table = await begun(server, players)
    await table.surrender(0)
    await server.site.follower.settle()
    return table


@asynccontextmanager
async def damaged(server, stream, seq, change):
    db = server.site.pool
    row = await db.fetchrow("SELECT * FROM events WHERE stream = $1 AND seq = $2", stream, seq)
    await damage(db, stream, seq, change)
    yield
    await db.execute("DELETE FROM events WHERE stream = $1 AND seq = $2", stream, seq)
    await db.execute("INSERT INTO events VALUES ($1, $2, $3, $4, $5)", *row)


def fault_in(record):
    return verify(parse_record(json.dumps(record))).fault


def opened(record):
    return [seq for seq, entry in enumerate(record["events"], 1) if "opened" in entry]


async def test_a_finished_record_is_served_and_names_its_damage(start_server):
    warm, other = await start_server(limits=False), await start_server(limits=False)
    table = await finished(warm)
    sound = await warm.send("GET", f"{table.path}/record")
    for seq, change in DAMAGE + TO_THE_ENDING:
        async with damaged(warm, table.id, seq, change):
            stale = {"If-None-Match": sound.headers["ETag"]}
            record = await warm.get(f"{table.path}/record", headers=stale)
            assert await other.get(f"{table.path}/record") == record
            assert (await other.get(f"{table.path}/events"))["events"] == record["events"]
            fault = fault_in(record)
            assert (fault.seq, fault.against_operator) == (seq, False), (change, fault)
            assert record["receipt"] == table.receipts[-1]
            assert bool(opened(record)) == (seq != 11)
            for server, part in [(other, ""), (warm, "/turns"), (warm, "/record.gcg"), (warm, "/analysis")]:
                refused = await server.send("GET", table.path + part)
                assert refused.refusal == (500, "damaged_record"), (change, part)
                assert refused.json["facts"] == {"record": f"/api/v1{table.path}/record"}
    assert (await warm.send("GET", f"{table.path}/record", headers=stale)).status == 304
    assert (await other.get(table.path))["status"] == "ended"


async def test_a_damaged_game_in_play_keeps_its_seals_closed_and_takes_no_move(start_server):
    warm, cold = await start_server(limits=False), await start_server(limits=False)
    table = await begun(warm)
    ana = table.players[0]
    [own] = opened(await ana.get(f"{table.path}/record"))
    for seq, change in DAMAGE + TO_THE_LAST_TURN:
        async with damaged(warm, table.id, seq, change):
            for server in warm, cold:
                record = await server.get(f"{table.path}/record")
                assert (opened(record), record["receipt"]) == ([], table.receipts[-1])
                for entry in (await ana.on(server).get(f"{table.path}/events"))["events"]:
                    assert "opened" not in entry or entry["event"]["seq"] == own
            if "opened" not in change:
                assert fault_in(record).seq == seq, change
            refused = await ana.on(cold).send("POST", f"{table.path}/actions", {"type": "surrender"})
            assert refused.refusal == (500, "damaged_record"), change
    async with damaged(warm, table.id, 8, GARBLED):
        assert opened(await ana.get(f"{table.path}/record")) == [own]


async def test_no_change_of_seats_or_tiles_shows_a_player_another_rack(server):
    table = await begun(server)
    ana, ben = table.players
    [own] = opened(await ana.get(f"{table.path}/record"))
    theirs = 11 - own
    their_tiles = f"(SELECT opened FROM events WHERE seq = {theirs})"
    for seq, change in [
        (3, replacing("body", ben.id, ana.id)),
        (theirs, replacing("body", '"seat":1', '"seat":0')),
    ]:
        async with damaged(server, table.id, seq, change):
            assert theirs not in opened(await ana.get(f"{table.path}/record"))
    async with damaged(server, table.id, own, setting("opened", their_tiles)):
        assert opened(await ana.get(f"{table.path}/record")) == []


async def test_a_secret_that_lands_among_the_public_bytes_is_withheld(server):
    table, db = await begun(server), server.site.pool
    sealed = "SELECT seq, opened FROM events WHERE opened IS NOT NULL"
    for seq, hidden in await db.fetch(sealed):
        for change in setting("body", "opened"), setting("body", "body || opened"):
            async with damaged(server, table.id, seq, change):
                for part in "record", "events", f"events?after={seq - 1}":
                    shown = json.dumps(await server.get(f"{table.path}/{part}"))
                    assert "damaged bytes, withheld" in shown
                    assert json.loads(hidden)["salt"] not in shown


async def test_a_draw_that_is_filed_under_a_finished_game_stays_sealed(server):
    live = await begun(server)
    over = await finished(server, live.players)
    await damage(server.site.pool, live.id, 5, setting("stream", f"'{over.id}', seq = 12"))
    record = await server.get(f"{over.path}/record")
    assert record["events"][-1]["event"]["stream"] == live.id
    assert opened(record) == [1, 4, 5, 6]


async def test_a_watcher_is_cut_off_before_damage_and_one_past_it_goes_on(server):
    for seq, change in (5, setting("body", "opened")), (1, DELETE):
        table = await begun(server, [await server.sign_up(f"{name}{seq}") for name in ("Ana", "Ben")])
        await damage(server.site.pool, table.id, seq, change)
        async with server.watch(table.id, after=9) as past, server.watch(table.id) as before:
            assert (await before.receive(timeout=10)).type != WSMsgType.TEXT
            await table.act(type="pass")
            assert (await past.receive_json(timeout=10))["event"]["seq"] == 10


async def test_nobody_runs_out_of_time_in_a_damaged_game(server, clock, caplog):
    stuck = await begun(server)
    sound = await begun(server, stuck.players)
    await damage(server.site.pool, stuck.id, 8, BACKDATED)
    clock.advance(3 * DAY)

    async def has_ended():
        return (await sound.view())["status"] == "ended"

    async def is_reported():
        return f"Stream {stuck.id} is damaged" in caplog.text

    assert await eventually(has_ended)
    assert await eventually(is_reported)
    assert len((await server.get(f"{stuck.path}/events"))["events"]) == 9
    await begun(server, stuck.players)
    extended = await extend_all(server.site, HOUR, "A repair.")
    assert (len(extended.deadlines), list(extended.failures)) == (1, [stuck.id])


async def test_a_forged_ending_opens_nothing_and_is_not_signed(server):
    table = await begun(server)
    game, db = await server.site.games.current(table.id), server.site.pool
    at = game.head.at
    entries, head = chain(game.head, decide(game.state, Surrender(1), at, set()), at, game.state.secret)
    for entry in entries:
        await db.execute("INSERT INTO events VALUES ($1, $2, $3)", table.id, entry.seq, entry.body)
    await db.execute("UPDATE streams SET seq = 11, hash = decode($1, 'hex'), deadline = NULL", head.hash)
    record = await server.get(f"{table.path}/record")
    assert (opened(record), record["receipt"]) == ([], table.receipts[-1])
    assert (await server.send("GET", table.path)).refusal == (500, "damaged_record")


async def test_a_damaged_ledger_is_not_signed_as_a_receipt_and_withholds_no_record(server):
    table, db = await finished(server), server.site.pool
    tag = (await server.send("GET", f"{table.path}/record")).headers["ETag"]
    await db.execute("ALTER TABLE ledger DISABLE TRIGGER append_only")
    await db.execute("UPDATE ledger SET nodes = sha256(nodes) || nodes WHERE position < 4")
    assert (await server.send("GET", f"{table.path}/record", headers={"If-None-Match": tag})).status == 200
    await damage(db, table.id, 11, DELETE)
    await db.execute("UPDATE ledger SET hash = sha256(hash) WHERE seq = 11")
    await db.execute("DELETE FROM ledger WHERE position = 1")
    record = await server.get(f"{table.path}/record")
    assert (len(record["events"]), record["receipt"]) == (10, table.receipts[-2])


async def test_the_records_of_a_tournament_and_of_the_arbiters(start_server):
    server, cold = await start_server(limits=False), await start_server(limits=False)
    club = await Club.open(server, "swiss", ["Ana", "Ben"])
    for name in "Eva", "Ivo", "Uta":
        await appoint(server, name)
    await server.site.follower.settle()
    for stream, path in (club.id, club.path), ("arbiters", "/arbiters"):
        sound = await server.get(f"{path}/record")
        for seq in 1, 2, 3:
            for change in DELETE, GARBLED, BACKDATED:
                async with damaged(server, stream, seq, change):
                    record = await server.get(f"{path}/record")
                    assert (fault_in(record).seq, opened(record)) == (seq, []), (stream, change)
                    assert record["receipt"] == sound["receipt"]
                    assert (await cold.send("GET", path)).refusal == (500, "damaged_record")
    assert (await server.send("GET", f"/games/{club.id}/record")).status == 404


async def test_no_round_is_paired_on_an_altered_result(server):
    club = await Club.open(server, "swiss", ["Ana", "Ben", "Cid", "Dan"], rounds=2)
    await club.order("start")
    await club.hurry()
    first, second = await club.running()
    await first.surrender(0)
    ending = len((await server.get(f"{first.path}/events"))["events"])
    async with damaged(server, first.id, ending, replacing("body", r'"ranks":\[2,1', '"ranks":[1,2')):
        await second.surrender(0)
        assert len((await club.hurry())["rounds"]) == 1
    assert len((await club.hurry())["rounds"]) == 2


async def test_verify_and_audit_name_the_event(server, tmp_path):
    table = await finished(server)
    await damage(server.site.pool, table.id, 5, OTHER_TILE)
    for command in ("verify", server.url + table.path), ("audit", server.url, "--state", tmp_path / "state"):
        result = await run_beside(*command)
        assert (result.exit_code, "Event 5: " in result.output) == (1, True), result.output


async def test_an_altered_record_can_still_be_disputed_and_ruled_on(server, start_server):
    table, arbiter = await finished(server), await appoint(server, "Eva")
    await damage(server.site.pool, table.id, 8, BACKDATED)
    cold = await start_server()
    table.players = [player.on(cold) for player in table.players]
    refused = await table.players[0].send(
        "POST", f"{table.path}/disputes", {"kind": "score", "statement": "?"}
    )
    assert refused.refusal == (500, "damaged_record")
    path, case = await dispute(table, "record")
    assert (case["id"], case["evidence"]["verdict"]["fault"]["seq"]) == (1, 8)
    ruled = await arbiter.on(cold).post(f"{path}/ruling", {"outcome": "void", "reason": "It was altered."})
    assert ruled["receipt"] == (await cold.get(f"{table.path}/record"))["receipt"]


async def test_an_altered_seat_lets_nobody_into_a_dispute(server):
    table, stranger = await finished(server), await server.sign_up("Cid")
    path, _ = await dispute(table, "record")
    await damage(server.site.pool, table.id, 3, replacing("body", table.players[1].id, stranger.id))
    assert (await stranger.send("GET", path)).refusal == (500, "damaged_record")


async def test_cases_can_be_read_while_the_arbiters_are_damaged(server):
    table, arbiter = await finished(server), await appoint(server, "Eva")
    path, _ = await dispute(table)
    await damage(server.site.pool, "arbiters", 1, BACKDATED)
    assert (await table.players[0].get(path))["eligible_arbiters"] == 0
    refused = await arbiter.send("POST", f"{path}/ruling", {"outcome": "void", "reason": "No."})
    assert refused.json["facts"] == {"record": "/api/v1/arbiters/record"}


async def test_one_damaged_game_stops_nothing_else(server, start_server, database_url, key_file, tmp_path):
    table, db = await start_game(server, rated=True), server.site.pool
    ana, ben = table.players
    cut_off, waiting = await finished(server, table.players), await begun(server, table.players)
    await damage(db, table.id, 3, DELETE)
    await table.surrender(0)  # This server still holds the game as it truly was.
    for seq in 10, 11:
        await damage(db, cut_off.id, seq, DELETE)
    await damage(db, waiting.id, 5, OTHER_TILE)
    club = await Club.open(server, "swiss", ["Cid", "Dan"])
    await damage(db, club.id, 1, replacing("body", '"system":"swiss"', '"rules":9,"system":"swiss"'))
    sound = await surrendered(server, players=table.players, rated=True)

    async def all_else_works():
        listed = {game["id"]: game["status"] for game in (await ana.get("/me/export"))["games"]}
        assert listed[sound.id] == "ended"
        assert {game["id"] for game in (await server.get("/games"))["games"]} == listed.keys()
        assert (await server.get(f"/players/{ben.id}"))["ratings"]["vortludo"]["games"] == 1

    await all_else_works()
    storage = "--database-url", database_url
    rebuilt = await run_beside("rebuild", *storage)
    assert (rebuilt.exit_code, rebuilt.output.count("are damaged")) == (1, 4), rebuilt.output
    await all_else_works()
    cold = await start_server()
    assert (await cold.send("GET", cut_off.path)).refusal == (500, "damaged_record")
    saved = await run_beside("backup", tmp_path / "backup", *storage, "--key-file", key_file)
    assert saved.exit_code == 0, saved.output
    await ana.on(cold).post("/me/erase", {"password": PASSWORD})


async def test_an_altered_text_is_reported_and_never_shown(server):
    table, arbiter = await surrendered(server), await appoint(server, "Eva")
    ana, ben = table.players
    path, _ = await dispute(table)
    await arbiter.post(f"{path}/ruling", {"outcome": "stands", "reason": "The score is right."})
    terms = {"name": "Spring", "system": "swiss", "ruleset": "vortludo", "invited": [ben.name]}
    tournament = (await ana.post("/tournaments", terms))["id"]
    await server.site.pool.execute("UPDATE texts SET text = 'I cheated.'")

    case, export, inbox = await ana.get(path), await ana.get("/me/export"), await ben.get("/me/notices")
    view, page = await server.get(f"/tournaments/{tournament}"), await server.get("/tournaments")
    assert "cheated" not in json.dumps([case, export, inbox, view, page])
    for shown in case["statements"][0]["statement"], case["rulings"][0]["reason"]:
        assert (shown["text"], shown["erased"], shown["altered"]) == (None, False, True)
    assert [(text["text"], text["altered"]) for text in export["texts"]] == [("(altered)", True)] * 2
    assert view["name"] == page["tournaments"][0]["name"] == inbox["notices"][0]["title"] == "(altered)"


async def test_an_altered_word_list_is_not_served_under_its_hash(server):
    pinned, other = WordGraph.build(["ab", "ba"]), WordGraph.build(["ab", "bb"])
    altered = other.to_bytes().replace(bytes.fromhex(other.hash), bytes.fromhex(pinned.hash))
    await server.site.lexicon.keep(WordGraph.from_bytes(altered))
    await server.site.lexicon.keep(other)
    assert (await server.send("GET", f"/word-lists/{other.hash}")).body == b"ab\nbb\n"
    assert (await server.send("GET", f"/word-lists/{pinned.hash}")).refusal == (500, "server_fault")


async def test_the_replicas_copy_is_served_as_stored_too(server, start_server, database_url):
    table = await finished(server)
    reader = await start_server(replica_url=database_url)
    for seq, change in (5, OTHER_TILE), (8, DELETE), (11, GARBLED):
        async with damaged(server, table.id, seq, change):
            assert fault_in(await reader.get(f"{table.path}/record")).seq == seq
            assert (await reader.send("GET", table.path)).refusal == (500, "damaged_record")
