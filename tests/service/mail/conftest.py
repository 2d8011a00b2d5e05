import pytest

from tests.support.mail import ANA, BORIS, post_office


@pytest.fixture
async def office():
    async with post_office() as office:
        yield office


@pytest.fixture
async def server(office, start_server):
    await office.open()
    return await start_server(**office.settings)


@pytest.fixture
async def pair(office, server):
    return [await office.subscriber(server, "Ana", ANA), await office.subscriber(server, "Boris", BORIS)]
