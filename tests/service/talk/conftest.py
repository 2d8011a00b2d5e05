import pytest

from tests.support.api import start_game
from tests.support.tournaments import members


@pytest.fixture
async def people(server):
    return await members(server, "Ana", "Bo", "Cem")


@pytest.fixture
async def table(server, people):
    return await start_game(server, players=people[:2])
