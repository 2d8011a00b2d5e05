"""Clients that common tools make of a live /openapi.json, with default settings, type-check and play."""

import asyncio
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from requirements.web import MODULES, find_node

pytestmark = pytest.mark.slow

HERE = Path(__file__).parent
PAGE = HERE.parents[1] / "docs/api.md"


@pytest.fixture
def run(tmp_path):
    """Runs a tool in the test's folder, and gives its output and its warnings."""
    find_node()
    tools = [str(Path(sys.executable).parent), str(MODULES / ".bin"), os.environ["PATH"]]
    direct = f"127.0.0.1,{os.environ.get('no_proxy', '')}"
    variables = {**os.environ, "PATH": os.pathsep.join(tools), "no_proxy": direct, "NO_PROXY": direct}

    async def run_tool(*command):
        done = await asyncio.to_thread(
            subprocess.run, command, cwd=tmp_path, env=variables, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout, done.stderr

    return run_tool


def example_in_the_docs(language, server):
    source = PAGE.read_text().partition(f"```{language}\n")[2].partition("```")[0]
    return source.replace("http://127.0.0.1:8080", server.url)


async def names_in_document(server):
    document = await server.get("/openapi.json", root="")
    operations = {each["operationId"] for path in document["paths"].values() for each in path.values()}
    return operations, document["components"]["schemas"]


async def check_game(server, printed):
    """What the client decoded is all that the server sent, and it shows a word on the board."""
    seen = json.loads(printed)
    path = f"/games/{seen['view']['id']}"
    view = await server.get(path)
    assert seen["view"] == view
    assert seen["words"] == ["".join(tile["letter"] for tile in view["board"])]
    assert max(seat["score"] for seat in view["seats"]) > 0
    assert seen["refusal"] == "not_your_turn"
    assert seen["events"] == await server.get(f"{path}/events")
    record = await server.get(f"{path}/record")
    # The ledger takes the last append a moment after it is stored.
    assert seen["record"] | {"ledger": None} == record | {"ledger": None}


async def test_a_python_client(server, run, tmp_path):
    _, warnings = await run("openapi-python-client", "generate", "--url", f"{server.url}/openapi.json")
    assert warnings == ""
    package = (tmp_path / "vortejo-client/vortejo_client").rename(tmp_path / "vortejo_client")
    operations, schemas = await names_in_document(server)
    assert {module.stem for module in package.glob("api/*/[!_]*.py")} == operations
    classes = re.findall(r'"(\w+)",', (package / "models/__init__.py").read_text())
    assert {schema["title"] for schema in schemas.values()} <= set(classes)

    shutil.copy(HERE / "play.py", tmp_path)
    (tmp_path / "example.py").write_text(example_in_the_docs("python", server))
    await run("mypy", "--strict", "play.py", "example.py", "vortejo_client")
    assert await run("python", "example.py") == ("open\n", "")
    printed, _ = await run("python", "play.py", server.url)
    await check_game(server, printed)


async def test_a_typescript_client(server, run, tmp_path):
    _, warnings = await run("openapi-typescript", f"{server.url}/openapi.json", "--output", "api.d.ts")
    assert warnings == ""
    operations, schemas = await names_in_document(server)
    types = (tmp_path / "api.d.ts").read_text()
    assert operations | schemas.keys() <= set(re.findall(r"(\w+): {", types))

    for name in ("play.ts", "package.json"):
        shutil.copy(HERE / name, tmp_path)
    (tmp_path / "example.ts").write_text(example_in_the_docs("ts", server))
    await run("npm", "install", "--prefer-offline", "--ignore-scripts", "--no-audit", "--no-fund")
    await run("tsc", "--strict", "--target", "es2023", "--module", "nodenext", "play.ts", "example.ts")
    assert await run("node", "example.js") == ("open\n", "")
    printed, _ = await run("node", "play.js", server.url)
    await check_game(server, printed)
