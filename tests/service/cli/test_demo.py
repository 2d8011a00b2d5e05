import re
from pathlib import Path

import aiohttp

from tests.support.api import Api
from tests.support.programs import read_until, running


async def test_the_demo_plays_proves_catches_serves_and_cleans_up():
    async with running("-m", "service", "demo", "--port", 0) as process:
        try:
            output = await read_until(process, "is serving")
            async with aiohttp.ClientSession() as session:
                games = (await Api(session, re.search(r"serving on (\S+)", output)[1]).get("/games"))["games"]
        finally:
            process.terminate()
            rest, _ = await process.communicate()
    assert re.findall(r"^(?:NOT )?SOUND", output, re.MULTILINE) == ["SOUND", "NOT SOUND"]
    assert [game["status"] for game in games] == ["playing"] * 3 + ["ended"] * 3
    assert (process.returncode, rest) == (0, b"")
    assert not Path(re.search(r"vortejo verify (.+)/games/", output)[1]).exists()
