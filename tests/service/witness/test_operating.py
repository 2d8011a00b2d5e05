"""`vortejo witness` beside a running server, and what becomes of the witness's key."""

import pytest

from events.notes import Signer, Verifier
from service.backup.key_rotation import rotate_key
from service.keys.witness_key import load_cosigner
from tests.support.commands import run_beside
from tests.support.outside_log import OutsideLog, submit, time_of
from tests.support.postgres import execute, fresh_database


@pytest.fixture
def vortejo(database_url, key_file):
    async def run(*arguments, status=0, url=database_url):
        result = await run_beside(*arguments, "--database-url", url, "--key-file", key_file)
        assert result.exit_code == status, result.output
        return result.output

    return run


async def key_of(server):
    return (await server.get("/key", root="/witness")).strip()


async def test_a_size_is_kept_through_remove_add_and_a_change_of_key(server, vortejo):
    log, rotated = OutsideLog(), OutsideLog()
    assert await key_of(server) in await vortejo("witness", "add", f'\ufeff "{log.key}"\r\n')
    (await submit(server, log.request(0, 6))).ok()
    listed = f"example.org/log  size 6  cosigned 2026-03-01T10:00:00.000Z  {log.key}"
    assert (await vortejo("witness", "list")).splitlines()[1:] == [listed]

    await vortejo("witness", "remove", log.origin)
    assert (await submit(server, log.request(6, 7))).status == 404
    assert (await server.send("POST", "/stamp", root="/witness", data="0" * 64)).status == 404
    assert "size 6  removed" in await vortejo("witness", "list")
    assert "size 6" in await vortejo("witness", "add", log.key)
    assert (await submit(server, log.request(0, 2))).body == b"6\n"

    assert f"no longer accepted: {log.key}" in await vortejo("witness", "add", rotated.key)
    assert (await submit(server, log.request(6, 7))).status == 403
    assert (await submit(server, rotated.request(0, 2))).body == b"6\n"
    assert (await submit(server, rotated.request(6, 7, fork="x"))).status == 422
    (await submit(server, rotated.request(6, 7))).ok()


async def test_a_bad_key_or_origin_is_refused_with_its_cause(server, vortejo):
    signer = Signer.generate("example.org/log")
    for typed, cause in [
        ("", "a key is written"),
        ("https://example.org/api/v1/ledger/key", "a key is written"),
        (await key_of(server), "key of a witness"),
        (signer.private_text(), "private key"),
        (f"{signer.verifier}\n{OutsideLog().key}", "Give one key"),
        (Verifier("example.org/log", bytes(32)), "weak"),
    ]:
        output = await vortejo("witness", "add", typed, status=2)
        assert cause in output
        assert signer.private_text()[-40:] not in output
    assert "No log has the origin" in await vortejo("witness", "remove", "example.org/log", status=2)
    assert "It witnesses no log." in await vortejo("witness", "list")


async def test_an_origin_cannot_steer_the_terminal(vortejo):
    assert "witnesses a\\x9b2J." in await vortejo("witness", "add", OutsideLog("a\x9b2J").key)


async def test_the_key_needs_no_file_and_the_database_does_not_show_it(server, database_url, key_file):
    cosigner = await load_cosigner(server.site.pool, server.site.signer)
    assert (str(cosigner.key), cosigner.key.name) == (
        await key_of(server),
        f"{server.site.signer.name}/witness",
    )
    assert cosigner.key.public != server.site.signer.verifier.public
    assert list(key_file.parent.iterdir()) == [key_file]
    stored = await execute(database_url, "SELECT encrypted FROM witness_keys")
    assert cosigner.private_text()[-40:].encode() not in stored


@pytest.mark.parametrize("lost", [False, True])
async def test_the_key_outlives_a_rotation_unless_the_signing_key_was_lost(
    server, start_server, log, database_url, key_file, lost
):
    before = await key_of(server)
    (await submit(server, log.request(0, 6))).ok()
    await server.stop()
    if lost:
        key_file.unlink()
    await rotate_key(database_url, key_file)
    later = await start_server()
    assert (await key_of(later) != before) == lost
    assert (await submit(later, log.request(0, 2))).body == b"6\n"


async def test_a_database_from_before_witnesses_can_have_its_key_rotated(server, database_url, key_file):
    await server.stop()
    await execute(database_url, "DROP TABLE witness_keys")
    assert (await rotate_key(database_url, key_file)).endorsement


async def test_each_restored_site_has_a_new_key_and_the_old_logs(
    server, start_server, log, vortejo, cluster_url, tmp_path
):
    keys = [await key_of(server)]
    (await submit(server, log.request(0, 6))).ok()
    await vortejo("backup", tmp_path / "backup")
    for _ in range(2):
        async with fresh_database(cluster_url) as url:
            assert "has a new key" in await vortejo("restore", tmp_path / "backup", url=url)
            restored = await start_server(database_url=url)
            keys.append(await key_of(restored))
            assert (await restored.send("GET", log.monitored, root="/witness")).status == 404
            assert (await submit(restored, log.request(0, 2))).body == b"6\n"
            assert time_of((await submit(restored, log.request(6, 7))).ok(), log.text(7), keys[-1])
            await restored.stop()
    assert len({*keys, await key_of(server)}) == 3


async def test_a_damaged_key_is_named_and_a_new_one_holds_at_once(server, vortejo, database_url):
    before = await key_of(server)
    await execute(database_url, "UPDATE witness_keys SET encrypted = substring(encrypted FROM 2)")
    assert "witness new-key" in await vortejo("witness", "list", status=2)
    await vortejo("witness", "new-key", status=1)  # It was not confirmed.
    output = await vortejo("witness", "new-key", "--yes")
    assert before != await key_of(server)
    assert await key_of(server) in output
