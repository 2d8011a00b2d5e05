import pytest

from tests.support.mail import post_office


@pytest.fixture
async def full_server(start_server):
    """It sends mail, so that every route can succeed, and no rate hides an answer."""
    async with post_office() as office:
        await office.open()
        server = await start_server(limits=False, **office.settings)
        yield server
        await server.stop()
