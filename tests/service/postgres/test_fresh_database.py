"""The databases that other tests are given."""

import asyncpg
import pytest

from tests.support.postgres import execute, fresh_database


async def test_a_copy_starts_as_its_template_and_goes_its_own_way(cluster_url):
    async with fresh_database(cluster_url) as template:
        await execute(template, "CREATE TABLE words AS SELECT 'ĉevalo' AS word")
        async with fresh_database(cluster_url, template) as copy:
            assert await execute(copy, "DELETE FROM words RETURNING word") == "ĉevalo"
        assert await execute(template, "SELECT count(*) FROM words") == 1


async def test_a_database_is_dropped_even_with_a_connection_left_open(cluster_url):
    async with fresh_database(cluster_url) as url:
        forgotten = await asyncpg.connect(url)
    forgotten.terminate()
    with pytest.raises(asyncpg.InvalidCatalogNameError):
        await asyncpg.connect(url)
