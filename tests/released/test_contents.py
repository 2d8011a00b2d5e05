"""The newest release's folder holds something of all that can be stored, so that no later one can lose it."""

from pathlib import Path

import asyncpg

from service.backup import catalogue
from tests.released.contents import missing_from

HERE = Path(__file__).parent


async def tables_of_today(url):
    connection = await asyncpg.connect(url)
    try:
        return list(await catalogue.tables(connection))
    finally:
        await connection.close()


async def test_the_newest_folder_has_every_event_type_optional_field_and_table(database_url):
    newest = max(HERE.glob("*/site.backup"), key=lambda it: int(it.parent.name.rpartition("-")[2]))
    assert missing_from(newest, await tables_of_today(database_url)) == [], "Make the next release's folder."


async def test_what_the_first_release_lacks_is_named(database_url):
    missing = set(missing_from(HERE / "format-1/site.backup", await tables_of_today(database_url)))
    lacked = {"LeagueCreated", "TurnPassed.signed", "Signed.locked", "MemberRemoved.by null", "table blocks"}
    assert lacked <= missing
    assert missing.isdisjoint({"GameCreated", "GameCreated.tournament", "TileKind.faces", "table events"})
