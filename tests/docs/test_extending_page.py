"""The recipe for a feature is followed to the letter in a copy of the code, which is then served."""

import re
import shutil
import textwrap
from contextlib import asynccontextmanager
from pathlib import Path

import aiohttp

from tests.support.api import PASSWORD, Api, eventually, start_game
from tests.support.postgres import execute
from tests.support.programs import read_until, running

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/extending.md").read_text()


def follow_the_recipe(copy):
    for package in ("service", "events"):
        shutil.copytree(ROOT / package, copy / package)
    files = re.findall(r"```\w+\n +(?:#|--) (\S+)\n(.*?) +```", PAGE, re.DOTALL)
    assert len(files) == 3
    for name, text in files:
        (copy / name.replace("NNNN", "9999")).write_text(textwrap.dedent(text))
    app = copy / "service/app.py"
    listed = app.read_text().replace("    Metrics,\n", "    Metrics,\n    Bookmarks,\n")
    app.write_text(f"from service.bookmarks import Bookmarks\n{listed}")


async def test_the_example_feature_has_its_route_job_export_and_erasure(database_url, tmp_path):
    follow_the_recipe(tmp_path / "copy")

    @asynccontextmanager
    async def served():
        serve = (
            "-P",
            "-m",
            "service",
            "serve",
            "--port",
            0,
            "--data",
            tmp_path,
            "--database-url",
            database_url,
        )
        async with (
            running(*serve, PYTHONPATH=str(tmp_path / "copy")) as process,
            aiohttp.ClientSession() as session,
        ):
            yield Api(session, re.search(r"serving on (\S+)", await read_until(process, "is serving"))[1])

    async def are_gone():
        return await execute(database_url, "SELECT count(*) FROM bookmarks") == 0

    async with served() as server:
        table = await start_game(server)
        leaver, stayer = table.players
        assert (await stayer.send("POST", "/games/none/bookmark")).refusal == (404, "not_found")
        for player in table.players:
            await player.post(f"{table.path}/bookmark")
        assert (await leaver.get("/me/export"))["bookmarks"] == [table.id]
        await leaver.post("/me/erase", {"password": PASSWORD})
        assert await execute(database_url, "SELECT array_agg(player) FROM bookmarks") == [stayer.id]

    await execute(database_url, "UPDATE bookmarks SET expires = '2000-01-01T00:00:00.000Z'")
    async with served():
        await eventually(are_gone)
