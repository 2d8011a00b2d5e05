import pytest

from tests.support.browser import Visitors, chromium, web_server


@pytest.fixture
async def web(database_url, key_file):
    async with web_server(database_url=database_url, key_file=key_file) as server:
        yield server


@pytest.fixture
async def visitors(web):
    async with chromium() as browser:
        visitors = Visitors(browser, web)
        yield visitors
        assert visitors.errors == []
