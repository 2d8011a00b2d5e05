import pytest

from tests.support.commands import run_beside


@pytest.fixture
def operator(database_url, key_file):
    """Runs `vortejo players`, and gives what it printed."""

    async def run(*arguments, status=0):
        done = await run_beside("players", *arguments, "--database-url", database_url, "--key-file", key_file)
        assert done.exit_code == status, done.output
        return done.output.strip()

    return run
