import pytest

from events.notes import Verifier
from service.witness.logs import add_log
from tests.support.outside_log import OutsideLog


@pytest.fixture
async def log(server):
    """One that `server` witnesses."""
    log = OutsideLog()
    await add_log(server.site.pool, Verifier.parse(log.key))
    return log
