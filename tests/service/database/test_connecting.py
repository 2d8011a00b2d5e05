import pytest

from service.database import DATABASE_AWAY, connect


@pytest.mark.parametrize(
    ("ending", "cause"),
    [("&no_such_setting=1", "no_such_setting"), ("&work_mem=much", "invalid value")],
)
async def test_however_postgres_refuses_a_connection_it_counts_as_away(cluster_url, ending, cause):
    with pytest.raises(DATABASE_AWAY, match=cause):
        await connect(cluster_url + ending)
