"""A pytest plugin: real servers on real sockets, in this process, with a clock that tests move."""

import asyncio
from contextlib import AsyncExitStack

import pytest
from aiohttp.test_utils import TestClient, TestServer
from argon2 import PasswordHasher
from msgspec.structs import replace

from events.instant import Instant, later
from service import parallel
from service.accounts import passwords
from service.bots import feature as bots
from service.database import open_database
from service.http import turns
from service.http.app import create_app
from service.http.routing import APP
from service.settings import Settings
from service.site import open_site
from tests.support.api import Api
from tests.support.postgres import fresh_database

START = Instant("2026-03-01T10:00:00.000Z")


class SetClock:
    def __init__(self):
        self.now = START

    def __call__(self):
        return self.now

    def advance(self, seconds):
        self.now = later(self.now, seconds)


class Server(Api):
    """The API as nobody in particular, and the `site` and features (`app`) behind it."""

    def __init__(self, client, site, stop=None):
        super().__init__(client.session, str(client.make_url("")))
        self.site = site
        self.app = client.app[APP]
        self.stop = stop


@pytest.fixture(scope="session", autouse=True)
def _cheap_passwords():
    """Real argon2id at its least cost. A server that runs as a process pays the full one."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(passwords, "_HASHER", PasswordHasher(time_cost=1, memory_cost=8, parallelism=1))
        yield


@pytest.fixture(scope="session", autouse=True)
def _whole_processor():
    """A test is one sender in a hurry. A server that runs as a process gives it only the usual share."""
    with pytest.MonkeyPatch.context() as patch:
        for module, share in (turns, "SENDER"), (turns, "ADDRESS"), (bots, "AMONG_BOTS"):
            patch.setattr(module, share, replace(getattr(module, share), part=100))
        patch.setattr(parallel, "PAUSE", 0)
        yield


@pytest.fixture(scope="session")
def migrated_template(cluster_url):
    async def migrate(url):
        async with open_database(url):
            pass

    template = fresh_database(cluster_url)
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        url = runner.run(template.__aenter__())
        runner.run(migrate(url))
        yield url
        runner.run(template.__aexit__(None, None, None))


@pytest.fixture
async def database_url(cluster_url, migrated_template):
    async with fresh_database(cluster_url, migrated_template) as url:
        yield url


@pytest.fixture
def clock():
    return SetClock()


@pytest.fixture
def key_file(tmp_path):
    return tmp_path / "signing.key"


@pytest.fixture
async def start_server(database_url, key_file, clock):
    """Starts one more server on this test's database. Keywords are `Settings`, or another `clock`."""
    async with AsyncExitStack() as servers:

        async def start(clock=clock, **chosen):
            stack = await servers.enter_async_context(AsyncExitStack())
            settings = Settings(**{"database_url": database_url, "key_file": key_file, **chosen})
            site = await stack.enter_async_context(open_site(settings, clock))
            client = await stack.enter_async_context(TestClient(TestServer(create_app(site))))
            return Server(client, site, stack.aclose)

        yield start


@pytest.fixture
async def server(start_server):
    return await start_server()
