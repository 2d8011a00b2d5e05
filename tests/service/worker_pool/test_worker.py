import asyncio
import re

import aiohttp

from tests.support.api import Api, start_game
from tests.support.programs import read_until, running


async def test_the_server_never_loads_numba_and_its_workers_die_with_it(database_url, tmp_path):
    serve = "-X", "importtime", "-m", "service", "serve", "--port", 0, "--data", tmp_path
    async with running(*serve, "--database-url", database_url) as process, aiohttp.ClientSession() as session:
        started = await read_until(process, "is serving")
        # Workers share the server's standard error, so this read ends only when all of them have.
        rest = asyncio.create_task(process.stdout.read())
        server = Api(session, re.search(r"serving on (\S+)", started)[1])
        table = await start_game(server, "triwordz")
        await table.play(1)
        await table.surrender(0)
        assert (await server.get(f"{table.path}/analysis"))["turns"]
        process.kill()
        imports = started + (await asyncio.wait_for(rest, 30)).decode()
    assert "aiohttp" in imports
    assert "numba" not in imports
