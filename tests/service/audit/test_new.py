"""`audit --new` reads what has changed, and an operator tries to get something past it."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from events.event import PlayerId
from games.arbiters import Revoke
from games.commands import Rule
from service.audit.notebook import open_notebook
from service.audit.server import Server
from service.client.remote import BadAnswer
from service.disputes.feature import Arbitration
from service.errors import Unusable
from service.tournaments.feature import Tournaments
from service.tournaments.views import TournamentViews
from tests.support.api import start_game
from tests.support.damage import BACKDATED, damage, replacing
from tests.support.disputes import appoint, dispute
from tests.support.leagues import Secretary
from tests.support.postgres import execute
from tests.support.processes import ROOT
from tests.support.records import TEXT
from tests.support.results import beat, overrule
from tests.support.tournaments import Club, members

REPAIRED = replacing("body", '"at":"2025', '"at":"2026')


@pytest.fixture
async def players(server):
    return await members(server, "A", "B", "C", "D")


@pytest.fixture
async def old_games(server, players, auditor):
    """Two pairs who have not met each other, audited once."""
    a, b, c, d = players
    games = [await beat(server, a, b), await beat(server, c, d), await beat(server, b, a)]
    assert (await auditor.new())["extent"] == "full"
    return games


@pytest.fixture
def asked(monkeypatch):
    paths, get = [], Server._get

    async def noted(self, path, *limit):
        paths.append(path)
        return await get(self, path, *limit)

    monkeypatch.setattr(Server, "_get", noted)
    return paths


def break_off_at(monkeypatch, part):
    get = Server._get

    async def broken(self, path, *limit):
        if part in path:
            raise Unusable("The server is away.")
        return await get(self, path, *limit)

    monkeypatch.setattr(Server, "_get", broken)


async def test_it_asks_only_for_what_is_new_and_says_what_it_left(server, players, old_games, auditor, asked):
    a, b, *_ = players
    game = await beat(server, a, b)
    asked.clear()
    report = await auditor.new()
    assert (report["sound"], report["extent"], report["verified"]) == (True, "new", {"game": 1})
    assert report["unread"] == {"records": 3, "entries": 15, "profiles": 2}
    assert {path for path in asked if path.startswith(("/games", "/players", "/ledger/entries"))} == {
        "/ledger/entries?after=15",
        f"{game.path}/record",
        f"/players/{a.id}",
        f"/players/{b.id}",
    }
    said = (await auditor.run("--new", "--sample", 1)).stdout
    assert "found no fault in what it read." in said
    assert "old records that were drawn by chance: 1." in said
    assert "Not read this time:\n  - Records that an earlier audit found sound" in said
    assert "standings shown for them: 3." in said
    assert (await auditor.full())["unread"] == {"records": 0, "entries": 0, "profiles": 0}


async def test_old_damage_is_found_by_the_sample_and_never_forgotten(server, old_games, auditor):
    game = old_games[1].id
    await damage(server.site.pool, game, 2, BACKDATED)
    assert (await auditor.new())["sound"]
    assert [*(await auditor.new(sample=3))["stream_faults"]] == [game]
    assert [*(await auditor.new())["stream_faults"]] == [game]
    await damage(server.site.pool, game, 2, REPAIRED)
    assert (await auditor.new())["verified"] == {"game": 1}
    assert (await auditor.new())["verified"] == {}


@pytest.mark.slow
async def test_the_sample_is_drawn_afresh_from_all_that_is_old(old_games, auditor):
    drawn = set()
    for _ in range(100):  # To miss one of three so often has a chance of 1 in 10**17.
        with open_notebook(auditor.notebook) as notebook:
            assert notebook.draw_sample(1) == 1
            drawn.update(notebook.due())
    assert drawn == {game.id for game in old_games}


@pytest.mark.slow
async def test_breaking_off_gets_a_server_no_other_sample(server, players, old_games, auditor, monkeypatch):
    await damage(server.site.pool, old_games[0].id, 2, BACKDATED)
    for part in "/players/", "/record":
        with monkeypatch.context() as patch:
            break_off_at(patch, part)
            assert (await auditor.run("--new")).exit_code == 2
    report = await auditor.new()
    assert ([*report["stream_faults"]], report["unread"]["profiles"]) == ([old_games[0].id], 0)


@pytest.mark.parametrize("part", ["/ledger/entries", "/record"])
async def test_what_an_interrupted_audit_left_is_still_due(
    server, players, old_games, auditor, monkeypatch, part
):
    await beat(server, *players[:2])
    with monkeypatch.context() as patch:
        break_off_at(patch, part)
        assert (await auditor.run("--new", "--sample", 0)).exit_code == 2
    report = await auditor.new()
    assert (report["sound"], report["verified"], report["unread"]["profiles"]) == (True, {"game": 1}, 2)


@pytest.mark.slow
async def test_a_second_history_of_an_old_game(old_games, auditor, database_url):
    game = old_games[0].id
    again = f"INSERT INTO outbox (stream, first, seq, hash) VALUES ('{game}', 3, 8, sha256('other'))"
    await execute(database_url, again)
    assert "It has two histories" in (await auditor.new())["stream_faults"][game]["detail"]


@pytest.mark.slow
async def test_changed_old_entries_that_a_full_audit_found_are_not_forgotten(
    old_games, auditor, database_url
):
    unlock = "ALTER TABLE ledger DISABLE TRIGGER append_only"
    await execute(database_url, unlock, "UPDATE ledger SET hash = sha256('other') WHERE position = 1")
    for report in await auditor.full(), await auditor.new():
        assert "not those that its checkpoint signs" in report["ledger_faults"][0]["detail"]
        assert report["unread"] is None


@pytest.mark.slow
async def test_a_new_ruling_on_an_old_game_by_a_former_arbiter(server, old_games, auditor):
    arbiter, game = await appoint(server, "Arbiter"), old_games[0]
    await Arbitration(server.site).arbiters.change(Revoke(arbiter.id))
    await dispute(game)
    assert (await auditor.new())["sound"]
    await server.site.referee.submit(game.id, lambda state, at: Rule(1, PlayerId(arbiter.id), "void", TEXT))
    assert "was an arbiter at the time" in (await auditor.new())["stream_faults"][game.id]["detail"]


async def test_a_ruling_rates_later_games_again_though_they_are_not_read(server, old_games, auditor):
    pool, arbiter = server.site.pool, await appoint(server, "Arbiter")
    await pool.execute("CREATE TABLE before AS TABLE rating_history")
    await overrule(old_games[0], arbiter, "changed", winners=[1])
    report = await auditor.new()
    assert (report["sound"], report["verified"]) == (True, {"arbiters": 1, "game": 1})
    assert report["unread"]["records"] == 2
    await pool.execute("DELETE FROM rating_history; INSERT INTO rating_history TABLE before")
    for report in await auditor.new(sample=4), await auditor.new():
        assert "rating history of player" in report["ledger_faults"][0]["detail"]


@pytest.mark.parametrize(
    ("change", "finding"),
    [
        ("UPDATE ratings SET mu = mu + 0.1 WHERE player = $1", "leaderboard gives player"),
        ("DELETE FROM ratings WHERE player = $1", "leaves out player"),
    ],
)
@pytest.mark.slow
async def test_a_false_rating_of_someone_who_has_not_played(
    server, players, old_games, auditor, change, finding
):
    await server.site.pool.execute(change, players[2].id)
    assert finding in (await auditor.new())["ledger_faults"][0]["detail"]


async def test_a_tournament_is_checked_again_when_only_its_game_has_grown(server, auditor, monkeypatch):
    club, arbiter = await Club.open(server, "round-robin", "AB"), await appoint(server, "Arbiter")
    await club.order("start")
    await club.hurry()
    [game] = await club.running()
    await club.finish()
    assert (await club.hurry())["status"] == "ended"
    stale = await server.app[Tournaments].views.view(club.id)
    await auditor.new()
    await overrule(game, arbiter, "void")

    async def unruled(*_):
        return stale

    monkeypatch.setattr(TournamentViews, "view", unruled)
    assert "does not show the standings" in (await auditor.new())["stream_faults"][club.id]["detail"]


@pytest.mark.slow
async def test_an_old_game_that_a_tournament_needs_is_reported_and_keeps_it_due(server, auditor):
    club = await Club.open(server, "round-robin", "ABCD")
    await club.order("start")
    await club.hurry()
    first, second, *_ = await club.running()
    await auditor.new()
    await damage(server.site.pool, first.id, 2, BACKDATED)
    await second.act(type="pass")
    assert first.id in (await auditor.new())["stream_faults"]
    await damage(server.site.pool, first.id, 2, REPAIRED)
    assert (await auditor.new())["verified"] == {"game": 1, "tournament": 1}


@pytest.mark.slow
async def test_a_league_is_read_from_the_seasons_that_have_changed(server, auditor, asked):
    league, arbiter, games = await Secretary.found(server, "AB"), await appoint(server, "Arbiter"), []
    for _ in range(4):
        [division] = await league.next_season()
        games += await division.running()
        if len(games) == 1:
            await league.hurry()
        await division.finish()
        await league.hurry()
        await dispute(games[-1])
        await overrule(games[-1], arbiter, "stands")
        await league.sign_up("A", "B")
        assert (await auditor.new())["sound"]
        seen, asked[:] = " ".join(asked), []
    assert games[-1].id in seen
    assert games[0].id not in seen
    assert "/seasons/1" not in seen

    await games[0].players[0].post(f"{games[0].path}/disputes/1/statements", {"statement": "Once more."})
    assert (await auditor.new())["verified"] == {"game": 1, "league": 1, "tournament": 1}
    assert f"{league.path}/seasons/1" in asked


async def test_without_its_notebook_or_its_state_file_it_reads_everything(old_games, auditor):
    for lost, why in (auditor.notebook, "there is no notebook"), (auditor.state, "the state file is new"):
        lost.unlink()
        report = await auditor.new()
        assert (report["extent"], report["verified"]) == ("full", {"game": 3})
        assert why in " ".join(report["notes"])


@pytest.mark.slow
async def test_a_state_file_that_is_put_back_without_its_notebook(server, players, old_games, auditor):
    earlier = auditor.state.read_bytes()
    await beat(server, *players[:2])
    await auditor.new()
    auditor.state.write_bytes(earlier)
    report = await auditor.new()
    assert (report["sound"], report["extent"], report["verified"]) == (True, "full", {"game": 4})
    assert "the notebook does not lead up to the state file's checkpoint" in " ".join(report["notes"])


@pytest.mark.slow
async def test_a_checkpoint_that_another_audit_wrote_meanwhile_is_kept(
    server, players, old_games, auditor, new_auditor, monkeypatch
):
    await beat(server, *players[:2])
    await (other := new_auditor("other")).full()
    await beat(server, *players[:2])
    keys = Server.keys

    async def overtaken(self):
        shutil.copy(other.state, auditor.state)
        return await keys(self)

    with monkeypatch.context() as patch:
        patch.setattr(Server, "keys", overtaken)
        result = await auditor.run("--new")
    assert (result.exit_code, "Another audit has changed" in result.output) == (2, True)
    assert auditor.state.read_bytes() == other.state.read_bytes()
    assert (await auditor.new())["verified"] == {"game": 2}


@pytest.mark.slow
async def test_an_audit_that_a_fault_ended_at_once_claims_nothing(old_games, auditor, monkeypatch):
    async def none(_):
        return []

    monkeypatch.setattr(Server, "keys", none)
    report = await auditor.new()
    assert (report["sound"], report["finished"], report["extent"]) == (False, False, "new")


@pytest.mark.slow
async def test_a_faulty_record_leaves_the_ratings_unchecked_and_the_report_says_so(
    server, old_games, auditor
):
    await damage(server.site.pool, old_games[0].id, 2, BACKDATED)
    assert (await auditor.new(sample=3))["notes"] == ["Ratings were not checked, since a record is at fault."]


@pytest.mark.slow
async def test_a_profile_that_is_not_given_is_pointed_out_and_asked_for_again(
    players, old_games, auditor, monkeypatch
):
    get = Server._get

    async def failing(self, path, *limit):
        if path == f"/players/{players[2].id}":
            raise BadAnswer(path, "it failed")
        return await get(self, path, *limit)

    monkeypatch.setattr(Server, "_get", failing)
    for report in await auditor.full(), await auditor.new():
        assert report["sound"]
        assert report["notes"][0].endswith(f"erased meanwhile: 1. The first is {players[2].id}.")


@pytest.mark.slow
async def test_the_first_release_can_move_the_state_file_on(server, players, old_games, auditor, new_auditor):
    assert [*json.loads(auditor.state.read_text())] == ["audit", "url", "key", "checkpoint", "resume_at"]
    await beat(server, *players[:2])
    await (other := new_auditor("other")).full()
    shutil.copy(other.state, auditor.state)
    report = await auditor.new()
    assert (report["extent"], report["verified"]) == ("new", {"game": 1})


@pytest.mark.slow
async def test_a_notebook_of_another_ledger_accuses_nobody(old_games, auditor):
    with open_notebook(auditor.notebook) as notebook:
        notebook.bookmark.tree.peaks[0] = bytes(32)
        notebook.save()
    report = await auditor.new()
    assert (report["sound"], report["extent"]) == (True, "full")


@pytest.mark.slow
async def test_a_damaged_notebook_is_named_and_accuses_nobody(old_games, auditor):
    whole = auditor.notebook.read_bytes()

    def changed(statement):
        auditor.notebook.write_bytes(whole)
        with closing(sqlite3.connect(auditor.notebook)) as db, db:
            db.execute(statement)
        return auditor.notebook.read_bytes()

    for content in [
        b"my notes",
        whole[: len(whole) // 2],
        changed("PRAGMA user_version = 2"),
        changed("UPDATE bookmark SET packed = 7"),
        changed("UPDATE streams SET judged = 0, last_index = 'x'"),
        changed("UPDATE steps SET skill = zeroblob(20)"),
        changed("UPDATE leaves SET packed = zeroblob(48)"),
    ]:
        auditor.notebook.write_bytes(content)
        result = await auditor.run("--new")
        assert result.exit_code == 2
        assert f"{auditor.notebook} is not an audit's notebook, or is damaged" in result.output
    assert (await auditor.full())["sound"]


@pytest.mark.slow
@pytest.mark.parametrize("row", ["SELECT shown FROM steps", "SELECT game FROM rated"])
async def test_damage_beside_a_checksummed_value_accuses_nobody(server, old_games, auditor, row):
    with closing(sqlite3.connect(auditor.notebook)) as db:
        [value] = db.execute(f"{row} WHERE position = 9").fetchone()  # where the second game ends
    whole = bytearray(auditor.notebook.read_bytes())
    whole[whole.rindex(b"vortludo", 0, whole.index(value))] ^= 1
    auditor.notebook.write_bytes(whole)
    if "rated" in row:  # Those are read only to rate games again.
        await overrule(old_games[0], await appoint(server, "Arbiter"), "void")
    result = await auditor.run("--new")
    assert (result.exit_code, "or is damaged" in result.output) == (2, True), result.output


def test_a_notebook_that_states_a_huge_row_is_named(tmp_path):
    whole = bytearray((ROOT / "benchmarks/fuzz/samples/audit.notebook").read_bytes())
    row = whole.index(b"indexd") - 9  # where the schema's row for an index begins with its length
    whole[row : row + 9] = b"\xff" * 9
    (path := tmp_path / "notebook").write_bytes(whole)
    with pytest.raises(Unusable, match="is damaged"), open_notebook(path):
        pass


async def test_two_audits_cannot_share_a_notebook(server, players, auditor):
    await start_game(server, players=players[:2])
    with open_notebook(auditor.notebook):
        assert "Another audit is using" in (await auditor.run()).output
