"""Starting again after kill -9, and after other rough handling."""

import os
import shutil
import signal
import time

import pytest

from service.postgres.cluster import keep_running, private_cluster
from service.postgres.layout import Layout
from service.postgres.postmaster import is_alive, recorded_pid
from tests.support.postgres import execute

WRITE = "CREATE TABLE words AS SELECT 'restas' AS word"
READ = "SELECT word FROM words"


def kill_postgres(layout):
    pid = recorded_pid(layout)
    os.kill(pid, signal.SIGKILL)
    while is_alive(layout):
        time.sleep(0.01)
    return pid


@pytest.mark.parametrize("postgres_too", [False, True])
async def test_a_start_after_kill_9_finds_what_was_committed(data, start_user, postgres_too):
    layout = Layout.of(data)
    server = start_user(data)
    url = server.stdout.readline().strip()
    await execute(url, WRITE)
    first = recorded_pid(layout)
    server.kill()
    server.wait()
    if postgres_too:
        os.kill(first, signal.SIGKILL)

    with private_cluster(data) as again:
        assert again == url
        assert await execute(url, READ) == "restas"
        assert (recorded_pid(layout) != first) == postgres_too
    assert not is_alive(layout)


def test_a_zombie_that_nothing_reaps_does_not_block_the_start(data, start_user):
    layout = Layout.of(data)
    parent = start_user(data)
    assert parent.stdout.readline()
    parent.send_signal(signal.SIGSTOP)
    os.waitpid(parent.pid, os.WUNTRACED)
    try:
        zombie = kill_postgres(layout)
        with private_cluster(data):
            os.kill(zombie, 0)  # Raises if it has been reaped after all.
            assert recorded_pid(layout) != zombie
    finally:
        parent.send_signal(signal.SIGCONT)


async def test_keep_running_restarts_a_dead_postgres_and_leaves_a_live_one(data):
    layout = Layout.of(data)
    with private_cluster(data) as url:
        await execute(url, WRITE)
        first = recorded_pid(layout)
        keep_running(data)
        assert kill_postgres(layout) == first
        keep_running(data)
        assert await execute(url, READ) == "restas"
    assert not is_alive(layout)


async def test_keep_running_brings_back_a_socket_that_was_cleaned_away(data):
    with private_cluster(data) as url:
        shutil.rmtree(Layout.of(data).socket_folder)
        keep_running(data)
        assert await execute(url, "SELECT 1") == 1


def test_keep_running_called_too_late_leaves_nothing_running(data):
    with private_cluster(data):
        pass
    keep_running(data)
    assert not is_alive(Layout.of(data))


async def test_a_copy_made_while_postgres_runs_starts_beside_it_and_spares_it(data, tmp_path):
    with private_cluster(data) as url:
        await execute(url, WRITE)
        copy = shutil.copytree(data, tmp_path / "copy", ignore=shutil.ignore_patterns("socket-*"))
        with private_cluster(copy) as other:
            await execute(other, "DROP TABLE words")
        assert await execute(url, READ) == "restas"


async def test_a_new_cluster_is_not_mistaken_for_the_deleted_one_that_still_runs(data, start_user):
    layout = Layout.of(data)
    server = start_user(data)
    old_url = server.stdout.readline().strip()
    lingering, old_socket = recorded_pid(layout), layout.socket_folder
    server.kill()
    server.wait()
    try:
        shutil.rmtree(data)
        with private_cluster(data) as url:
            assert url != old_url
            assert await execute(url, WRITE, READ) == "restas"
    finally:
        os.kill(lingering, signal.SIGQUIT)
        shutil.rmtree(old_socket, ignore_errors=True)
