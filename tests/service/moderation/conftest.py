import pytest

from tests.support.commands import run_beside
from tests.support.moderation import appoint_moderator


@pytest.fixture
async def mia(server):
    return await appoint_moderator(server, "Mia")


@pytest.fixture
def operator(database_url, key_file):
    async def run(*arguments, status=0):
        done = await run_beside("players", *arguments, "--database-url", database_url, "--key-file", key_file)
        assert done.exit_code == status, done.output
        return done.output.strip()

    return run
