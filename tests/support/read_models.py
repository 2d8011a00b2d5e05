"""Fills a server's read models again, by a rebuild or by a migration."""

from events.store.migrate import MIGRATIONS
from projections.follow import rebuild


async def rebuild_model(server, model):
    async with server.site.pool.acquire() as connection:
        await rebuild(connection, model, lambda done, total: None)


async def upgrade_again(server):
    """Takes away what one migration added to the lobby, ratings and profiles, and runs it on the rest."""
    [migration] = [file for file in MIGRATIONS.iterdir() if file.name.endswith("_filters_and_ties.sql")]
    await server.site.follower.settle()
    await server.site.pool.execute(
        f"""ALTER TABLE lobby DROP ruleset, DROP tournament; ALTER TABLE rated_games DROP format;
            DROP TABLE profile_playless; {migration.read_text()}"""
    )
