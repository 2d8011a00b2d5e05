"""Data folders, and processes that use them as a server would."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import service
from service.postgres.cluster import private_cluster
from tests.support.postgres import place_cluster

USER = """
import os, pathlib, select, signal, sys
from service.postgres.cluster import private_cluster

def wait():  # In short spells, since Python overlooks a signal that comes just before it blocks.
    while not select.select([sys.stdin], [], [], 0.05)[0]:
        pass

signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job inherits 'ignore'.
signal.signal(signal.SIGHUP, signal.SIG_DFL)
if uid := int(sys.argv[2]):  # After the imports, since Python itself may lie in root's home.
    os.setgroups([]), os.setgid(uid), os.setuid(uid)
with private_cluster(pathlib.Path(sys.argv[1])) as url:
    try:
        print(url, flush=True)
        wait()
    except KeyboardInterrupt:
        print("finishing", flush=True)
        wait()
"""


@pytest.fixture(scope="session")
def stopped_cluster(tmp_path_factory):
    data = tmp_path_factory.mktemp("original")
    place_cluster(data, fsync="off")  # Recovery would wait for every file of a fresh copy to reach the disk.
    with private_cluster(data):
        pass
    yield data
    shutil.rmtree(data)


@pytest.fixture
def data(stopped_cluster, tmp_path):
    """A copy, which is quicker than a new cluster. If root makes it, it is root's, like a restored backup."""
    yield shutil.copytree(stopped_cluster, tmp_path / "data")
    shutil.rmtree(tmp_path / "data", ignore_errors=True)


@pytest.fixture
def start_user():
    """Starts a process that prints the cluster's URL, and stays inside until its input is closed."""
    processes = []

    def start(data, uid=0):
        process = subprocess.Popen(
            [sys.executable, "-c", USER, data, str(uid)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            cwd=Path(service.__file__).parents[1],
            start_new_session=True,
        )
        processes.append(process)
        return process

    yield start
    for process in processes:
        process.stdin.close()
        process.wait()
        process.stdout.close()
