import re
from pathlib import Path

import aiohttp
import pytest

from tests.support.api import Api
from tests.support.programs import read_until, running


@pytest.mark.slow
async def test_the_demo_plays_proves_catches_serves_and_cleans_up():
    async with running("-m", "service", "demo", "--port", 0) as process:
        try:
            output = await read_until(process, "is serving")
            async with aiohttp.ClientSession() as session:
                games = (await Api(session, re.search(r"serving on (\S+)", output)[1]).get("/games"))["games"]
        finally:
            process.terminate()
            rest, _ = await process.communicate()
    assert re.findall(r"^(?:NOT )?SOUND", output, re.MULTILINE) == ["SOUND", "NOT SOUND"] * 2
    assert re.findall(r"^(\w+).example/witness saw \d+ entries of (\w+)", output, re.MULTILINE) == [
        ("south", "north"),
        ("north", "south"),
    ]
    last = int(re.search(r"north.example/witness had seen it up to event (\d+)", output)[1])
    assert re.search(
        rf"^Event {last + 1}: The player locked.*proof against the operator", output, re.M | re.S
    )
    assert [game["status"] for game in games] == ["playing"] * 3 + ["ended"] * 3
    assert (process.returncode, rest) == (0, b"")
    assert not Path(re.search(r"vortejo verify (.+)/games/", output)[1]).exists()
