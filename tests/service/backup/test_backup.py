"""Backups: taken in mid-play, restored elsewhere and later, and refused when they would do harm."""

import asyncio
import json
import shutil
import stat
from pathlib import Path
from zipfile import ZipFile

import pytest

from events.notes import Note, Signer, Verifier
from events.store.migrate import MIGRATIONS, migrate
from service.backup import catalogue
from service.backup.archive import MANIFEST, open_backup
from service.backup.key_rotation import rotate_key
from service.backup.restore import restore
from service.backup.save import back_up
from service.database import open_untouched
from service.errors import Unusable
from service.keys.key_file import write_key
from service.keys.signing import load_signer, rotate
from tests.support.api import Table, eventually, start_game
from tests.support.postgres import execute, fresh_database
from tests.support.processes import Processes

# Each thing that could trip a restore: a row from the start, a cycle of keys, computed columns, a trigger.
ODD_TABLES = r"""
    CREATE TABLE "a Hen" (id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY, egg int, note text,
                          twice int GENERATED ALWAYS AS (id * 2) STORED, at timestamptz, weight float8);
    CREATE TABLE egg (id int PRIMARY KEY, hen int REFERENCES "a Hen");
    ALTER TABLE "a Hen" ADD FOREIGN KEY (egg) REFERENCES egg;
    INSERT INTO egg VALUES (1, NULL);
    CREATE TRIGGER no_more BEFORE INSERT OR DELETE ON egg EXECUTE FUNCTION refuse_change();
"""
ODD_ROW = r"""INSERT INTO "a Hen" (egg, note, at, weight)
              VALUES (1, E'Ĉi\t\\N\n\\.\n', '2026-03-01 10:00:00.000001+02', 0.1::float8 + 0.2)"""


@pytest.fixture
async def empty_url(cluster_url):
    async with fresh_database(cluster_url) as url:
        yield url


@pytest.fixture
def file(tmp_path):
    return tmp_path / "site.backup"


async def everything(url):
    async with open_untouched(url) as connection:
        return {
            name: sorted(map(repr, await connection.fetch(f'TABLE "{name}"')))
            for name in await catalogue.tables(connection)
        }, sorted(await catalogue.guards(connection))


def rewrite(file, name, change):
    with ZipFile(file) as old:
        members = {each: old.read(each) for each in old.namelist()}
    with ZipFile(file, "w") as new:
        for each, content in members.items():
            new.writestr(each, change(content) if each == name else content)


async def test_a_backup_from_mid_play_goes_on_in_a_new_cluster_under_a_new_key(
    server, start_server, database_url, key_file, file, tmp_path
):
    table = await start_game(server)
    finished = await start_game(server, "triwordz", players=table.players)
    await finished.surrender(0)
    await table.play(2)
    receipts, old_key = list(table.receipts), server.site.signer.verifier

    async def keep_busy():
        while True:
            other = await start_game(server, players=table.players, rated=False)
            for _ in range(3):
                await other.act(type="pass")
                await asyncio.sleep(0.03)

    async with Processes(tmp_path) as run:
        busy = asyncio.create_task(keep_busy())
        assert (await run.command("backup", file, "--database-url", database_url))[0] == 0
        assert not busy.done()
        busy.cancel()
        assert stat.S_IMODE(file.stat().st_mode) == 0o600
        await server.stop()
        key_file.unlink()

        cluster = await run.cluster()
        assert (await run.command("restore", file, "--data", cluster.data))[0] == 0
        await cluster.start()
        status, output = await run.command("key", "rotate", "--database-url", cluster.url)
        assert (status, output.splitlines()[1]) == (0, "The old key has endorsed it.")

        later = await start_server(database_url=cluster.url)
        run.push_async_callback(later.stop)
        moved = Table(table.id, [player.on(later) for player in table.players])
        await moved.play(2)
        await moved.surrender(0)
        await later.site.follower.settle()
        assert {table.id, finished.id} <= {
            game["id"] for game in (await later.get("/games?status=ended&limit=100"))["games"]
        }
        keys = [Verifier.parse(line) for line in (await later.get("/ledger/keys")).split()]
        assert [Note.parse(receipt).signed_by(keys) for receipt in receipts] == [[old_key]] * 4
        assert Note.parse(moved.receipts[-1]).signed_by(keys) == [keys[1]] != [old_key]
        status, output = await run.command("audit", later.url, "--state", tmp_path / "audit.json")
        assert status == 0, output


async def test_tables_that_nobody_listed_come_back_exactly_and_go_through_later_migrations(
    cluster_url, empty_url, key_file, file, tmp_path, monkeypatch
):
    folder = shutil.copytree(MIGRATIONS, tmp_path / "migrations")
    (folder / "9000_odd.sql").write_text(ODD_TABLES)
    async with fresh_database(cluster_url) as url:
        async with open_untouched(url) as connection:
            await migrate(connection, folder)
            await load_signer(connection, key_file)
            await connection.execute(f"{ODD_ROW}; {ODD_ROW}; UPDATE egg SET hen = 2")
            await connection.execute(
                f"ALTER DATABASE {url.split('/')[3].split('?')[0]} SET DateStyle = German"
            )
        rows, guards = await everything(url)
        await execute(url, "CREATE TABLE operators_own (a int)")
        await back_up(url, key_file, file)

    with open_backup(file) as backup:
        with pytest.raises(Unusable, match="newer release"):
            await restore(empty_url, key_file, backup)
        monkeypatch.setattr("service.backup.restore.MIGRATIONS", folder)
        (folder / "9001_later.sql").write_text("CREATE TABLE hens AS SELECT count(*) FROM 1/0")
        with pytest.raises(Unusable, match="syntax error"):
            await restore(empty_url, tmp_path / "other.key", backup)
        assert await everything(empty_url) == ({}, [])
        assert not (tmp_path / "other.key").exists()
        (folder / "9001_later.sql").write_text('CREATE TABLE hens AS SELECT count(*) FROM "a Hen"')
        assert await restore(empty_url, key_file, backup) == ["operators_own"]

    restored, restored_guards = await everything(empty_url)
    assert restored.pop("hens") == ["<Record count=2>"]
    assert set(restored.pop("migrations")) > set(rows.pop("migrations"))
    assert restored.pop("read_models") != rows.pop("read_models") == []
    assert (restored, restored_guards) == (rows, guards)
    assert await execute(empty_url, f"{ODD_ROW} RETURNING id") == 3


async def test_restore_overwrites_nothing_and_notices_any_damage(
    server, database_url, key_file, file, tmp_path
):
    await start_game(server)
    await back_up(database_url, key_file, file)
    write_key(tmp_path / "other.key", Signer.generate("other"))
    with open_backup(file) as backup:
        content = backup.manifest, backup.signer.verifier
        with pytest.raises(Unusable, match="never overwrites data"):
            await restore(database_url, tmp_path / "new.key", backup)
        with pytest.raises(Unusable, match="never overwrites a key"):
            await restore(database_url, tmp_path / "other.key", backup)
    assert not (tmp_path / "new.key").exists()

    whole, refused = file.read_bytes(), 0
    for place in [*range(0, len(whole), len(whole) // 40), *range(len(whole) - 600, len(whole), 7)]:
        for damaged in (whole[:place], whole[:place] + bytes([whole[place] ^ 0x55]) + whole[place + 1 :]):
            file.write_bytes(damaged)
            try:
                with open_backup(file) as backup:  # The byte was one of ZIP's own, such as a date.
                    assert (backup.manifest, backup.signer.verifier) == content
                    assert len(damaged) == len(whole)
            except Unusable:
                refused += 1
    assert refused > 200

    for name, change, message in (
        ("tables/players.tsv", lambda rows: rows.replace(b"P0", b"P9"), "players has been changed"),
        ("signing.key", lambda _: Signer.generate("other").private_text(), "key has been changed"),
        (MANIFEST, lambda _: json.dumps({"format": 2}), "newer release"),
    ):
        file.write_bytes(whole)
        rewrite(file, name, change)
        with pytest.raises(Unusable, match=message), open_backup(file):
            pass
    with pytest.raises(Unusable, match="ordinary file"), open_backup(Path("/dev/zero")):
        pass


async def test_a_move_made_between_two_tables_is_in_neither(server, database_url, empty_url, key_file, file):
    table = await start_game(server)
    await server.site.follower.settle()
    before = (await table.view())["seq"]
    async with open_untouched(database_url) as blocker:
        await blocker.execute("BEGIN; LOCK TABLE lobby")  # It is saved after `events` and before `streams`.
        saving = asyncio.create_task(back_up(database_url, key_file, file))
        waiting = "SELECT true FROM pg_locks WHERE relation = 'lobby'::regclass AND NOT granted"
        await eventually(lambda: blocker.fetchval(waiting))
        await table.act(type="pass")
    assert (await saving).events == before
    with open_backup(file) as backup:
        await restore(empty_url, key_file, backup)
    assert await execute(empty_url, "SELECT seq FROM streams") == before


async def test_a_backup_that_fails_leaves_the_last_one_and_no_draft(
    server, database_url, empty_url, key_file, file, monkeypatch
):
    await back_up(database_url, key_file, file)
    before = {path: path.read_bytes() for path in file.parent.iterdir()}
    with pytest.raises(Unusable, match="is not a backup"):
        await back_up(database_url, key_file, key_file)
    with pytest.raises(Unusable, match="No server has run"):
        await back_up(empty_url, key_file, file)
    async with open_untouched(database_url) as blocker:
        await blocker.execute("BEGIN; LOCK TABLE word_lists")
        saving = asyncio.create_task(back_up(database_url, key_file, file))
        cut = """SELECT pg_terminate_backend(pid) FROM pg_locks
                 WHERE relation = 'word_lists'::regclass AND NOT granted"""
        await eventually(lambda: blocker.fetchval(cut))
        with pytest.raises(Unusable, match="The database failed"):
            await saving
    assert {path: path.read_bytes() for path in file.parent.iterdir()} == before


async def test_a_key_is_not_rotated_under_a_server_and_one_that_missed_it_signs_no_more(
    server, database_url, key_file
):
    table = await start_game(server)
    move, before = await table.good_action(), key_file.read_bytes()
    with pytest.raises(Unusable, match="Stop them all"):
        await rotate_key(database_url, key_file)
    assert key_file.read_bytes() == before

    # As if the server had been cut off for as long as the rotation took.
    async with open_untouched(database_url) as connection:
        await rotate(connection, key_file)
        await connection.execute(
            """SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity
               WHERE datname = current_database() AND pid <> pg_backend_pid()"""
        )
    await asyncio.wait_for(server.site.key_replaced.wait(), 10)
    assert (await table.send(*move)).status == 503
    assert (await table.view())["turn"] == 1


async def test_a_server_whose_look_at_the_key_is_cut_off_looks_again(server, database_url, key_file):
    others = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
    async with open_untouched(database_url) as holder, open_untouched(database_url) as cutter:

        async def cut(condition):
            return await cutter.fetchval(f"SELECT count(pg_terminate_backend(pid)) {others} AND {condition}")

        await rotate(holder, key_file)
        async with holder.transaction():
            await holder.execute("LOCK TABLE keys")
            await cut(f"pid <> {holder.get_server_pid()}")
            await eventually(lambda: cut("wait_event_type = 'Lock' AND query LIKE '%FROM keys%'"))
    await asyncio.wait_for(server.site.key_replaced.wait(), 10)
