"""An outsider audits a real server, whose operator has a superuser's rights and the key."""

import json

import pytest

from dictionaries.dictionary import Dictionary
from dictionaries.graph import WordGraph
from dictionaries.shipped import shipped
from events.chain import chain, sign
from events.checkpoint import Checkpoint
from events.event import PlayerId
from events.merkle import EMPTY_ROOT
from games.arbiters import Grant, Revoke
from games.commands import OpenCase, Rule, Surrender
from games.decide import decide
from service.audit.run import Plan, audit
from service.audit.server import Server
from service.disputes.feature import Arbitration
from service.errors import Unusable
from service.keys.signing import rotate
from service.lexicon import store_dictionary
from tests.support.api import start_game
from tests.support.commands import run_beside
from tests.support.disputes import appoint, dispute
from tests.support.postgres import execute
from tests.support.records import SIGNER, TEXT

UNLOCK = [f"ALTER TABLE {table} DISABLE TRIGGER append_only" for table in ("events", "ledger")]


@pytest.fixture
def state(tmp_path):
    return tmp_path / "audit.json"


@pytest.fixture
def audited(state):
    async def run(server, status, *options):
        await server.site.follower.settle()
        result = await run_beside("audit", server.url, "--state", state, *options)
        assert result.exit_code == status, result.output
        return result.output

    return run


@pytest.fixture
async def new_game(server):
    players = [await server.sign_up(name) for name in ("Ana", "Ben")]
    return lambda **terms: start_game(server, players=players, **terms)


class Watcher:
    def __init__(self, stop_at=None):
        self.stop_at, self.memory = stop_at, None

    def progress(self, task, done, total):
        if (task, done) == ("Verifying records", self.stop_at):
            raise Unusable("stopped")

    def waiting(self, seconds):
        raise AssertionError("An audit this small is not rate-limited.")

    def remember(self, memory):
        self.memory = memory


async def test_an_honest_server_from_its_empty_ledger_on(server, new_game, audited, state):
    assert "taken on trust" in await audited(server, 0)
    english = shipped("en")
    await store_dictionary(
        server.site.pool, Dictionary("club", english.alphabet, english.tiles, WordGraph.build(["aa"]))
    )
    table, own = await new_game(), await new_game(dictionary="club")
    await table.play(2)
    said = await audited(server, 0)
    assert "Verifying records: 2 of 2" in said
    assert "Games with a word list of the operator's own: 1." in said
    assert "looked up in the game's own list" in (await run_beside("verify", server.url + own.path)).stdout

    await table.surrender(0)
    state.write_bytes(state.read_text().replace("\n", "\r\n").encode("utf-16"))
    assert "The ledger has 9 entries" in (said := await audited(server, 0))
    assert "extends the one of 8 entries" in said
    assert sorted(path.name for path in state.parent.glob("*audit*")) == [
        state.name,
        f"{state.name}.notebook",
    ]


async def test_a_game_deleted_after_it_was_audited(server, new_game, audited, database_url):
    table, _ = await new_game(), await new_game()
    await audited(server, 0)
    gone = [f"DELETE FROM events WHERE stream = '{table.id}'", f"DELETE FROM streams WHERE id = '{table.id}'"]
    await execute(database_url, *UNLOCK, *gone)
    for _ in range(2):
        assert f"Stream {table.id}\nIt is in the ledger, but has no record" in await audited(server, 1)
    await execute(database_url, f"DELETE FROM ledger WHERE stream = '{table.id}'")
    assert "NOT SOUND" in await audited(server, 1)


async def test_deleted_arbiters_are_not_excused_as_an_unknown_kind(server, audited, database_url):
    await appoint(server, "Arbiter")
    await audited(server, 0)
    await execute(database_url, *UNLOCK, "DELETE FROM events WHERE stream = 'arbiters'")
    assert "It was deleted or damaged." in await audited(server, 1)


async def test_an_ending_cut_off_then_rewritten_then_hidden_in_the_ledger(
    server, new_game, audited, database_url
):
    table = await new_game()
    before = await server.site.games.current(table.id)
    await table.surrender(0)
    await audited(server, 0)
    await execute(database_url, *UNLOCK, "DELETE FROM events WHERE seq > 7")
    assert "Event 8: The server signed 9 events, and the file has 7" in await audited(server, 1)

    at = before.head.at
    entries, head = chain(before.head, decide(before.state, Surrender(1), at, set()), at, before.state.secret)
    for entry in sign(entries, head, server.site.signer):
        await server.site.pool.execute(
            "INSERT INTO events VALUES ($1, $2, $3, NULL, $4)",
            table.id,
            entry.seq,
            entry.body,
            entry.signature,
        )
    assert f"Stream {table.id}\nThe proof that this is in the ledger fails" in await audited(server, 1)
    await execute(database_url, f"UPDATE ledger SET hash = '\\x{head.hash}' WHERE seq = 9")
    assert "not those that its checkpoint signs" in await audited(server, 1)


async def test_events_that_are_kept_out_of_the_ledger_or_dated_ahead_are_pointed_out(
    server, new_game, audited, database_url, clock, monkeypatch
):
    table = await new_game()
    await server.site.follower.settle()
    await execute(
        database_url,
        "CREATE FUNCTION lose() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END'",
        "CREATE TRIGGER lose BEFORE INSERT ON outbox FOR EACH ROW EXECUTE FUNCTION lose()",
    )
    await table.surrender(0)
    monkeypatch.setattr("service.audit.judges.system_clock", clock)
    assert "newer than this checkpoint" in await audited(server, 0)
    clock.advance(301)
    for options in ["--new", "--sample", 0], []:
        assert f"stalled or evaded: 1. The first is {table.id}." in await audited(server, 0, *options)
    clock.advance(-602)
    assert "a time that has not come yet" in await audited(server, 0)


async def test_a_stream_with_two_histories(server, new_game, audited, database_url):
    table = await new_game()
    await table.surrender(0)
    await server.site.follower.settle()
    again = f"INSERT INTO outbox (stream, first, seq, hash) VALUES ('{table.id}', 3, 8, sha256('other'))"
    await execute(database_url, again)
    assert "Event 8: It has two histories" in await audited(server, 1)


async def test_a_database_restored_and_then_played_on(server, new_game, audited, database_url, state):
    tables = ("events", "streams", "ledger")
    table = await new_game()
    await server.site.follower.settle()
    await execute(database_url, *[f"CREATE TABLE saved_{name} AS TABLE {name}" for name in tables])
    await table.surrender(0)
    await audited(server, 0)
    evidence = state.read_text()

    restore = [f"DELETE FROM {name}; INSERT INTO {name} TABLE saved_{name}" for name in tables]
    await server.site.pool.execute(";".join([*UNLOCK, *restore]))
    assert "The ledger has shrunk from 4 entries to 3" in await audited(server, 1)
    await table.view()
    await table.surrender(1)
    assert "The ledger of 4 entries does not extend the one of 4" in await audited(server, 1)
    await new_game()
    said = await audited(server, 1)
    assert "The ledger of 7 entries does not extend the one of 4" in said
    assert json.loads(evidence)["checkpoint"] in said
    assert state.read_text() == evidence


async def test_a_ruling_counts_only_between_a_grant_and_its_revocation(server, new_game, audited):
    site, tables = server.site, [await new_game() for _ in range(3)]
    for table, change in zip(tables, [Grant("cai"), Revoke("cai"), None], strict=True):
        await table.surrender(0)
        await dispute(table)
        await site.referee.submit(table.id, lambda game, at: Rule(1, PlayerId("cai"), "void", TEXT))
        if change:
            await Arbitration(site).arbiters.change(change)
    said = await audited(server, 1)
    assert [f"Stream {table.id}\nEvent 12: No sound record" in said for table in tables] == [
        True,
        False,
        True,
    ]
    assert "found 2 faults" in said
    assert "In office: nobody" in (await run_beside("verify", f"{server.url}/api/v1/arbiters/record")).stdout


async def test_a_case_opened_by_someone_who_is_no_arbiter(server, new_game, audited):
    table = await new_game()
    await table.surrender(0)
    await server.site.referee.submit(table.id, lambda game, at: OpenCase("cai", 0, "conduct", None, TEXT))
    assert "Event 10: No sound record shows that whoever opened this case" in await audited(server, 1)


async def test_it_resumes_with_what_is_left_or_has_moved_on_and_then_starts_afresh(server, new_game, state):
    tables, plan = [await new_game() for _ in range(3)], Plan(notebook=state)
    await server.site.follower.settle()
    with pytest.raises(Unusable, match="stopped"):
        await audit(server.url, None, [], stopped := Watcher(stop_at=2), plan=plan)
    await tables[0].surrender(0)
    await server.site.follower.settle()
    report = await audit(server.url, stopped.memory, [], resumed := Watcher(), plan=plan)
    assert (report.sound, report.extent, report.unread, report.verified["game"]) == (True, "resumed", 1, 2)
    report = await audit(server.url, resumed.memory, [], Watcher(), plan=plan)
    assert (report.extent, report.unread, report.verified["game"]) == ("full", 0, 3)


async def test_a_server_that_is_played_on_during_the_audit(server, new_game, monkeypatch):
    table = await new_game()
    await server.site.follower.settle()
    checkpoint = Server.checkpoint

    async def then_a_move(*arguments):
        signed = await checkpoint(*arguments)
        await table.act(type="pass")
        await new_game()
        await server.site.follower.settle()
        return signed

    monkeypatch.setattr(Server, "checkpoint", then_a_move)
    report = await audit(server.url, None, [], Watcher())
    assert (report.sound, report.size, report.unchecked["newer"]) == (True, 3, 1)


async def test_a_new_key_is_reported_and_needs_a_word_for_it(
    server, start_server, new_game, audited, key_file
):
    async def rotated(old):
        async with old.site.pool.acquire() as connection:
            await rotate(connection, key_file)
        await old.stop()
        return await start_server()

    await new_game()
    await audited(server, 0)
    server = await rotated(server)
    assert "which it endorsed" in await audited(server, 0)
    key_file.unlink()
    server = await rotated(server)
    assert "did not endorse the new" in await audited(server, 1)
    assert "which you vouched for" in await audited(server, 0, "--key", server.site.signer.verifier)
    assert "replaced" not in await audited(server, 0)


async def test_a_state_file_that_cannot_be_used_is_left_alone(server, audited, state):
    checkpoint = SIGNER.sign(str(Checkpoint(SIGNER.name, 0, EMPTY_ROOT)))
    other = {
        "audit": 1,
        "url": "https://example.org",
        "key": str(SIGNER.verifier),
        "checkpoint": checkpoint,
        "resume_at": 0,
    }
    for text, status, cause in [
        ("my notes", 2, "is not an audit's state file"),
        (json.dumps(other | {"checkpoint": checkpoint.replace("\n0\n", "\n1\n")}), 2, "or is damaged"),
        (json.dumps(other), 2, "that of another server"),
        (json.dumps(other | {"url": server.url}), 1, "its whole ledger has been replaced"),
    ]:
        state.write_text(text)
        assert cause in await audited(server, status)
        assert state.read_text() == text
    assert "Cannot write" in await audited(server, 2, "--state", state.parent / "no" / "folder")
    assert "not an ordinary file" in await audited(server, 2, "--state", state.parent)
