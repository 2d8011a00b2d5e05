"""One browser serves every test of a process, so a test that uses it is marked `IN_BROWSER`."""

import pytest
import pytest_asyncio

from tests.support.browser import Visitors, chromium, web_server
from tests.support.mail import post_office


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser():
    async with chromium() as browser:
        yield browser


@pytest_asyncio.fixture(loop_scope="session")
async def office():
    async with post_office() as office:
        await office.open()
        yield office


@pytest.fixture
def web_settings():
    return {}


@pytest_asyncio.fixture(loop_scope="session")
async def web(database_url, key_file, web_settings):
    async with web_server(database_url=database_url, key_file=key_file, **web_settings) as server:
        yield server


@pytest_asyncio.fixture(loop_scope="session")
async def visitors(browser, web):
    visitors = Visitors(browser, web)
    yield visitors
    errors = list(visitors.errors)
    await visitors.leave()
    assert errors == []
