import pytest

from service.client import connection
from service.clock import system_clock
from tests.support.terminal import Device, proxy_to


@pytest.fixture
def clock(clock):
    """The client has only the real one to compare with."""
    clock.now = system_clock()
    return clock


@pytest.fixture
async def between(server):
    async with proxy_to(server) as proxy:
        yield proxy


@pytest.fixture
async def ana(between, tmp_path):
    return await Device.at(between.url, tmp_path / "ana")


@pytest.fixture
async def bo(server):
    return await server.sign_up("Bo")


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """A busy machine must not pass for a server that is away."""
    monkeypatch.setattr(connection, "HURRIED_SECONDS", 60)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(connection, "PATIENCE_SECONDS", 0)
