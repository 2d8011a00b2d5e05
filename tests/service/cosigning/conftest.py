import pytest

from service.cosigning import leases, sender
from tests.support.cosigning import small_witness


@pytest.fixture(autouse=True)
def _no_pauses(monkeypatch):
    monkeypatch.setattr(sender, "POLL_SECONDS", 0.03)
    monkeypatch.setattr(leases, "PAUSE_SECONDS", 0)
    monkeypatch.setattr(leases, "RETRY_SECONDS", 0)


@pytest.fixture
async def witness(clock):
    async with small_witness(clock) as witness:
        yield witness


@pytest.fixture
async def server(witness, start_server):
    return await start_server(witnesses=(witness.at,))
