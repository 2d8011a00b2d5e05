"""Vortejo works as `pip` installs it, with nothing of a checkout to fall back on."""

import hashlib
import json
import re
import shutil
import subprocess
import sys

import pytest

from tests.support.processes import ROOT, Processes
from tests.support.signing import start_signed_game

pytestmark = pytest.mark.slow

PACKAGES = "service", "projections", "games", "events", "dictionaries"


def output_of(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def repository(tmp_path):
    """The project as it is now, committed or not."""
    folder = tmp_path / "repository"
    for package in PACKAGES:
        shutil.copytree(ROOT / package, folder / package)
    for name in "pyproject.toml", "README.md", ".gitignore":
        shutil.copy(ROOT / name, folder)
    author = "-c", "user.name=A test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"
    for arguments in ["init"], ["add", "."], [*author, "commit", "--message=Everything"]:
        output_of("git", *arguments, cwd=folder)
    return folder


def wheel(repository):
    output_of(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir=dist", ".", cwd=repository)
    [built] = repository.glob("dist/*.whl")
    return built


def git_url(repository):
    return f"git+{repository.as_uri()}"


@pytest.fixture(params=[wheel, git_url])
def installed(request, repository, tmp_path):
    """`pyproject.toml` says which libraries come with it, and the pins only say which versions."""
    folder = tmp_path / "environment"
    output_of(sys.executable, "-m", "venv", folder)
    pins = f"--constraint={ROOT / 'requirements/runtime.txt'}"
    output_of(folder / "bin/pip", "install", "--no-compile", pins, request.param(repository))
    [packages] = folder.glob("lib/*/site-packages")
    files = output_of("git", "ls-files", "-z", *PACKAGES, cwd=repository).split("\0")
    assert [name for name in files if not (packages / name).exists()] == []
    shutil.rmtree(repository)
    return folder / "bin/vortejo"


async def test_an_install_serves_the_web_client_and_a_signed_game_that_verifies(installed, tmp_path):
    async with Processes(tmp_path, [installed]) as run:
        server = await run.serve("--data", run.data_folder().data, "--limits", "off")
        assets = set(re.findall(r'"(/assets/[^"]+)"', await server.get("/", root="")))
        assert {address.rpartition(".")[2] for address in assets} >= {"js", "css"}
        for address in assets:
            assert (await server.send("GET", address, root="")).status == 200, address

        table = await start_signed_game(server, locked=[0, 1])
        ending = await table.play()
        assert ending["status"] == "ended"
        pinned = ending["dictionary"]["hash"]
        assert hashlib.sha256((await server.send("GET", f"/word-lists/{pinned}")).body).hexdigest() == pinned
        picture = await server.send("GET", f"{table.path}/board.png")  # It is lettered with our fonts.
        assert picture.body.startswith(b"\x89PNG")

        signers = [
            f"--signer={it.id}={key.public}" for it, key in zip(table.players, table.keys, strict=True)
        ]
        key = (await server.get("/ledger/key")).strip()
        status, output = await run.command(
            "verify", server.url + table.path, "--json", "--key", key, *signers
        )
        assert (status, json.loads(output)["sound"], json.loads(output)["unchecked"]) == (0, True, [])
        assert "ERROR" not in server.log
