"""Creating a private cluster, in whatever folder people choose, and sharing it."""

import os
import signal
import stat
import tempfile
from pathlib import Path

import pytest

from service.errors import Unusable
from service.postgres import creation
from service.postgres.accounts import OVERFLOW_ID, Account
from service.postgres.binaries import SETTING, find_binaries
from service.postgres.cluster import private_cluster
from service.postgres.layout import Layout
from service.postgres.postmaster import is_alive, recorded_pid
from service.postgres.programs import run_program
from tests.support.postgres import execute


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


async def test_three_that_start_at_once_share_one_new_cluster_and_the_last_stops_it(tmp_path, start_user):
    data = tmp_path / "new" / "data"
    *others, last = users = [start_user(data) for _ in range(3)]
    (url,) = {user.stdout.readline().strip() for user in users}
    layout = Layout.of(data)
    for user in others:
        user.communicate()

    expected = {"fsync": "on", "synchronous_commit": "on", "server_encoding": "UTF8", "listen_addresses": ""}
    assert {name: await execute(url, f"SHOW {name}") for name in expected} == expected
    assert int(await execute(url, "SHOW max_connections")) > 100
    assert await execute(url, "SELECT current_database()") == "vortejo"
    assert mode(layout.socket_folder) == 0o700
    assert layout.account.uid != 0

    last.communicate()
    assert [user.returncode for user in users] == [0, 0, 0]
    assert not is_alive(layout)
    assert recorded_pid(layout) is None
    assert not layout.socket_folder.exists()


async def test_a_long_odd_relative_path_under_a_closed_folder_works_and_stays_closed(tmp_path, monkeypatch):
    tmp_path.chmod(0o700)
    monkeypatch.chdir(tmp_path)
    data = Path("ĉiuj miaj 'ludoj', 100% \"$HOME\"\n", *["ŝ" * 100] * 2)
    data.mkdir(0o700, parents=True)
    key = data / "key"
    key.touch(0o600)
    Path("link").symlink_to(data)

    with private_cluster(data) as url, private_cluster(tmp_path / "link") as by_link:
        assert by_link == url
        assert await execute(url, "SELECT length('ĉu')") == 2

    assert [mode(tmp_path), mode(data), mode(key)] == [0o700, 0o700, 0o600]
    assert key.stat().st_uid == data.stat().st_uid == os.geteuid()


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can act as two users")
async def test_root_joins_and_restarts_a_users_cluster_and_leaves_it_theirs(start_user, monkeypatch):
    monkeypatch.setenv(SETTING, str(find_binaries()))  # Spares the user a download of their own.
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        os.chown(folder, OVERFLOW_ID, OVERFLOW_ID)
        data = Path(folder, "data")
        user = start_user(data, OVERFLOW_ID)
        url = user.stdout.readline().strip()
        assert str(data.resolve()) in url
        with private_cluster(data) as joined:
            user.communicate()
        Layout.of(data).log.unlink()
        with private_cluster(data) as restarted:
            assert url == joined == restarted
            assert await execute(url, "SELECT 1") == 1
        assert {path.stat().st_uid for path in data.rglob("*")} == {OVERFLOW_ID}


async def test_ctrl_c_reaches_the_server_but_not_postgres(data, start_user):
    server = start_user(data)
    url = server.stdout.readline().strip()
    os.killpg(server.pid, signal.SIGINT)
    assert server.stdout.readline() == "finishing\n"
    assert await execute(url, "SELECT 1") == 1
    server.communicate()
    assert not is_alive(Layout.of(data))


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_a_command_that_is_told_to_end_stops_postgres(data, start_user, number):
    command = start_user(data)
    assert command.stdout.readline()
    command.send_signal(number)
    assert command.wait() == 128 + number
    assert not is_alive(Layout.of(data))


def test_an_error_of_the_caller_passes_unchanged_and_stops_postgres(data):
    with pytest.raises(ConnectionResetError), private_cluster(data):
        raise ConnectionResetError
    assert not is_alive(Layout.of(data))


def test_the_callers_postgres_variables_do_not_reach_the_cluster(data, monkeypatch):
    for name in ("PGDATA", "PGHOST", "PGUSER", "PGSERVICE", "LC_ALL"):
        monkeypatch.setenv(name, "/nenie")
    with private_cluster(data):
        assert is_alive(Layout.of(data))


async def test_a_base_backup_starts_as_a_standby_and_a_dump_restores(data, tmp_path):
    standby = tmp_path / "standby"
    with private_cluster(data) as url:
        await execute(url, "CREATE TABLE words AS SELECT 'ĝojo' AS word")
        programs = Layout.of(data).binaries()
        run_program(programs / "pg_dump", "-Fc", "-f", tmp_path / "dump", url)
        await execute(url, "DROP TABLE words")
        run_program(programs / "pg_restore", "-d", url, tmp_path / "dump")
        copy = Layout.of(standby).cluster
        run_program(programs / "pg_basebackup", "-d", url, "-D", copy, "-R", "--checkpoint=fast", "--no-sync")
        with private_cluster(standby) as second:
            assert await execute(second, "SELECT word FROM words WHERE pg_is_in_recovery()") == "ĝojo"


def test_a_failed_creation_leaves_no_half_cluster(tmp_path, monkeypatch):
    real = find_binaries()
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        Path(folder).chmod(0o755)
        for name in ("postgres", "pg_isready"):
            Path(folder, name).symlink_to(real / name)
        Path(folder, "initdb").write_text('#!/bin/sh\ntouch "${1#*=}/half" && echo disk full >&2; exit 1\n')
        Path(folder, "initdb").chmod(0o755)
        monkeypatch.setenv(SETTING, folder)
        (tmp_path / "postgres" / "unfinished-by-a-crash").mkdir(parents=True)
        with pytest.raises(Unusable, match="disk full"), private_cluster(tmp_path):
            pass
    assert [path.name for path in (tmp_path / "postgres").iterdir()] == ["users"]


def test_a_user_who_is_only_a_number_is_told_so(tmp_path, monkeypatch):
    monkeypatch.setattr(creation, "_account_for", lambda _: Account(1_887_726, 1_887_726))
    with pytest.raises(Unusable, match="1887726, who has no entry in /etc/passwd"), private_cluster(tmp_path):
        pass


@pytest.mark.parametrize("name", ["file", "file/data"])
def test_a_file_in_place_of_the_folder_is_refused(tmp_path, name):
    (tmp_path / "file").touch()
    with pytest.raises(Unusable, match=r"Not a .* Give --data"), private_cluster(tmp_path / name):
        pass


@pytest.mark.parametrize("part", ["PG_VERSION", "global/pg_control"])
def test_a_damaged_cluster_is_named_and_kept(data, part):
    cluster = Layout.of(data).cluster
    (cluster / part).unlink()
    with pytest.raises(Unusable, match=f"{part} is missing"), private_cluster(data):
        pass
    assert (cluster / "base").is_dir()


def test_a_bad_setting_is_reported_in_the_words_of_postgres(data):
    (Layout.of(data).cluster / "postgresql.auto.conf").write_text("work_mem = multe\n")
    with pytest.raises(Unusable, match=r'(?s)postgres\.log.*"work_mem": "multe"'), private_cluster(data):
        pass


def test_a_link_in_place_of_the_socket_folder_is_refused(data, tmp_path):
    with private_cluster(data):
        folder = Layout.of(data).socket_folder
    elsewhere = tmp_path / "elsewhere"
    elsewhere.mkdir()
    folder.symlink_to(elsewhere)
    try:
        with pytest.raises(Unusable, match="is in the way"), private_cluster(data):
            pass
    finally:
        folder.unlink()
    assert elsewhere.stat().st_uid == os.geteuid()
