"""The private parts of asyncpg that we lean on. Run these before changing its pin."""

import asyncio
import tomllib
from pathlib import Path

import asyncpg
import pytest

from service.database import open_untouched
from tests.support.api import eventually

ROOT = Path(__file__).parents[3]


def test_no_other_asyncpg_than_the_tested_one_can_be_installed():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert f"asyncpg=={asyncpg.__version__}" in project["dependencies"]


async def test_a_query_that_is_given_up_is_not_cancelled(database_url, monkeypatch):
    monkeypatch.setattr("service.database.standby.PATIENCE_SECONDS", 60)
    async with open_untouched(database_url) as ours, open_untouched(database_url) as other:
        await other.execute("SELECT pg_advisory_lock(1)")
        with pytest.raises(TimeoutError):
            await ours.execute("SELECT pg_advisory_lock(1); CREATE TABLE finished ()", timeout=0.1)
        await asyncio.sleep(0.3)  # in which a request to cancel would arrive
        await other.execute("SELECT pg_advisory_unlock(1)")
        assert await ours.fetchval("SELECT to_regclass('finished') IS NOT NULL")


async def test_we_hang_up_on_one_that_does_not_finish(database_url):
    async with open_untouched(database_url) as ours:
        with pytest.raises(TimeoutError):
            await ours.execute("SELECT pg_sleep(60)", timeout=0.1)
        assert await eventually(ours.is_closed)
