import pytest

from tests.support.moderation import appoint_moderator


@pytest.fixture
async def mia(server):
    return await appoint_moderator(server, "Mia")
