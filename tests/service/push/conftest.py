import pytest

from tests.support.push import push_service


@pytest.fixture
async def service():
    async with push_service() as service:
        yield service


@pytest.fixture
async def server(service, start_server):
    return await start_server(**service.settings)


@pytest.fixture
async def ana(server):
    return await server.sign_up("Ana")


@pytest.fixture
async def boris(server):
    return await server.sign_up("Boris")
