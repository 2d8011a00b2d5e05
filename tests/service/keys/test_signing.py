import asyncio
import re

import asyncpg
import pytest

from events.endorsement import verify_endorsement
from events.notes import Signer
from events.store.keys import public_keys
from service.errors import Unusable
from service.keys.signing import load_signer, rotate
from tests.support.commands import run_beside


@pytest.fixture
async def connection(database_url):
    connection = await asyncpg.connect(database_url)
    yield connection
    await connection.close()


@pytest.fixture
def key_file(tmp_path):
    return tmp_path / "signing.key"


async def registered(connection):
    return [key.verifier for key in await public_keys(connection)]


def files(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


async def test_servers_that_start_at_once_create_one_private_file(database_url, connection, tmp_path):
    key_file = tmp_path / "new" / "signing.key"
    async with asyncpg.create_pool(database_url, min_size=1, max_size=1) as pool, pool.acquire() as other:
        one, two = await asyncio.gather(load_signer(connection, key_file), load_signer(other, key_file))
    assert await registered(connection) == [one.verifier] == [two.verifier]
    assert re.fullmatch("vortejo/[0-9a-f]{16}", one.name)
    assert files(key_file.parent) == {"signing.key": f"{one.private_text()}\n".encode()}
    assert key_file.stat().st_mode & 0o777 == 0o600


async def test_an_old_key_beside_an_empty_database_is_warned_of_once(connection, key_file, caplog):
    key_file.write_text(Signer.generate("example.org").private_text())
    for _ in range(2):
        await load_signer(connection, key_file)
    assert caplog.text.count("check that the URL names the right database") == 1


async def test_a_command_that_runs_before_the_first_server_gives_the_site_its_origin(
    database_url, connection, key_file, monkeypatch
):
    monkeypatch.setenv("VORTEJO_ORIGIN", "club.example")
    storage = "--database-url", database_url, "--key-file", key_file
    assert (await run_beside("players", "grant", "Nobody", "arbiter", *storage)).exit_code == 2
    assert [key.name for key in await registered(connection)] == ["club.example"]


async def test_an_existing_file_is_adopted_however_it_was_saved(connection, key_file):
    signer = Signer.generate("ekzemplo.eo/ŝlosilo")
    for encoding, ending in [("utf-8-sig", "\r\n"), ("utf-8", ""), ("utf-8", " \n\n"), ("utf-16", "\r\n")]:
        key_file.write_bytes((signer.private_text() + ending).encode(encoding))
        assert (await load_signer(connection, key_file)).verifier == signer.verifier
    assert await registered(connection) == [signer.verifier]


async def test_the_origin_is_chosen_once(connection, key_file):
    with pytest.raises(Unusable, match="'my words' cannot be the origin"):
        await load_signer(connection, key_file, "my words")
    assert (await load_signer(connection, key_file, "words.example")).name == "words.example"
    with pytest.raises(Unusable, match="cannot be changed"):
        await load_signer(connection, key_file, "other.example")


async def test_a_first_start_with_an_unusable_file_changes_nothing(connection, key_file):
    key_file.write_text("notes")
    for path, cause in [(key_file, "damaged"), (key_file.parent, "Cannot read"), (key_file / "x", "Cannot")]:
        with pytest.raises(Unusable, match=cause):
            await load_signer(connection, path)
    with pytest.raises(Unusable, match="no key to replace"):
        await rotate(connection, key_file)
    assert (await registered(connection), files(key_file.parent)) == ([], {"signing.key": b"notes"})


async def test_any_file_but_the_latest_key_is_refused_and_kept(connection, key_file):
    old = await load_signer(connection, key_file)
    new = await rotate(connection, key_file)
    for content, cause in [
        (b"", "damaged"),
        (b"\xff\x00", "damaged"),
        (new.private_text()[:-5].encode(), "damaged"),
        (old.private_text().encode(), "has been replaced"),
        (Signer.generate(old.name).private_text().encode(), "does not know"),
    ]:
        key_file.write_bytes(content)
        for action in (load_signer, rotate):
            with pytest.raises(Unusable, match=f"{cause}.*key rotate"):
                await action(connection, key_file)
        assert files(key_file.parent) == {"signing.key": content}
    assert await registered(connection) == [old.verifier, new.verifier]


async def test_the_old_key_endorses_the_new_and_a_linked_file_stays_linked(connection, key_file):
    key_file.symlink_to("real.key")
    old = await load_signer(connection, key_file)
    new = await rotate(connection, key_file)
    first, second = await public_keys(connection)
    assert (first.verifier, first.endorsement, second.verifier) == (old.verifier, None, new.verifier)
    verify_endorsement(second.endorsement, old.verifier, new.verifier)
    assert (
        key_file.with_name("real.key").read_text() == new.private_text() + "\n" != old.private_text() + "\n"
    )


async def test_a_lost_key_stops_the_server_until_it_is_replaced_unendorsed(connection, key_file):
    old = await load_signer(connection, key_file)
    key_file.unlink()
    with pytest.raises(Unusable, match=r"is missing.*backup.*key rotate"):
        await load_signer(connection, key_file)
    assert files(key_file.parent) == {}
    new = await rotate(connection, key_file)
    _, latest = await public_keys(connection)
    assert (latest.verifier, latest.endorsement, new.name) == (new.verifier, None, old.name)


async def test_a_rotation_that_fails_before_its_commit_leaves_the_old_key_in_force(connection, key_file):
    old = await load_signer(connection, key_file)
    await connection.execute("ALTER TABLE keys ADD CONSTRAINT failing CHECK (endorsement IS NULL)")
    with pytest.raises(asyncpg.CheckViolationError):
        await rotate(connection, key_file)
    assert set(files(key_file.parent)) == {"signing.key", "signing.key.next"}
    assert (await load_signer(connection, key_file)).verifier == old.verifier
    await connection.execute("ALTER TABLE keys DROP CONSTRAINT failing")
    new = await rotate(connection, key_file)
    assert await registered(connection) == [old.verifier, new.verifier]


@pytest.mark.parametrize("action", [load_signer, rotate])
async def test_a_rotation_that_stops_after_its_commit_is_finished_later(connection, key_file, action):
    old = await load_signer(connection, key_file)
    await rotate(connection, key_file)
    key_file.rename(f"{key_file}.next")
    key_file.write_text(old.private_text())
    signer = await action(connection, key_file)
    *_, before, latest = await public_keys(connection)
    assert latest.verifier == signer.verifier
    verify_endorsement(latest.endorsement, before.verifier, latest.verifier)
    assert files(key_file.parent) == {"signing.key": f"{signer.private_text()}\n".encode()}
