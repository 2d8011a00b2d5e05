"""A ruling on an old game: the later games are rated again in pieces, and nobody waits or sees a mixture."""

import asyncio

import pytest

from projections.follow import follow, rebuild, work_off
from projections.models import ratings
from projections.players import rerating
from service.backup.archive import open_backup
from service.backup.restore import restore
from service.backup.save import back_up
from tests.support.api import eventually
from tests.support.commands import run_beside
from tests.support.disputes import appoint
from tests.support.postgres import fresh_database
from tests.support.results import beat, overrule
from tests.support.tournaments import members

TABLES = "ratings", "rating_history", "rated_games", "reratings", "former_history", "coming_ratings"


@pytest.fixture(autouse=True)
def _small_pieces(monkeypatch):
    monkeypatch.setattr(ratings, "GAMES_A_PAGE", 2)
    monkeypatch.setattr(ratings, "GAMES_AT_ONCE", 2)
    monkeypatch.setattr(rerating, "PAGES_A_COPY", 1)


class Season:
    """Seven games, on a server that does its background work only when it is told to. D plays just one."""

    @classmethod
    async def play(cls, server):
        season = cls()
        await server.site.jobs.stop()
        season.server, season.arbiters = server, {}
        season.players = a, b, c, d = await members(server, "A", "B", "C", "D")
        season.games = []
        for pair in (a, b), (d, a), (b, c), (c, a), (a, b), (b, c), (a, c):
            season.games.append(await beat(server, *pair))
            await server.site.follower.settle()
        return season

    async def rule(self, number, outcome, **result):
        """Each outcome has its own arbiter, since nobody rules twice on one dispute."""
        if outcome not in self.arbiters:
            self.arbiters[outcome] = await appoint(self.server, outcome)
        await overrule(self.games[number], self.arbiters[outcome], outcome, **result)
        await self.server.site.follower.settle()

    async def piece(self):
        async with self.server.site.pool.acquire() as connection:
            return await work_off(connection)

    async def is_under_way(self):
        paths = "/players/A", "/leaderboards/classic", f"{self.games[0].path}/ratings"
        [said] = {(await self.server.get(path)).get("rerating", False) for path in paths}
        return said

    async def shown(self):
        """Every rating that the API gives."""
        get = self.server.get
        profiles = [await get(f"/players/{player.name}") for player in self.players]
        return (
            [(each["ratings"], each["history"]) for each in profiles],
            [(await get(f"/leaderboards/{name}"))["players"] for name in ("vortludo", "triwordz")],
            [(await get(f"{game.path}/ratings"))["ratings"] for game in self.games[:7]],
            await get("/players/A/ratings/vortludo?limit=3"),
        )


@pytest.fixture
async def season(server):
    return await Season.play(server)


async def stored(db):
    return [await db.fetch(f"SELECT it::text FROM {table} AS it ORDER BY 1") for table in TABLES]


async def require_as_if_rebuilt(db):
    """The rebuild rates each game at once, so it shares none of the background's bookkeeping."""
    before = await stored(db)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ratings, "GAMES_AT_ONCE", 1000)
        async with db.acquire() as connection:
            await rebuild(connection, ratings.MODEL, lambda done, total: None)
    assert await stored(db) == before


async def test_readers_see_the_old_numbers_until_the_new_are_whole(season, server, tmp_path):
    a, b, c, _ = season.players
    old = await season.shown()
    await season.rule(3, "void")
    meanwhile = {
        1: lambda: beat(server, c, b),
        2: lambda: beat(server, a, b, c, ruleset="triwordz"),
        3: lambda: season.rule(1, "void"),  # earlier than anything that has been copied
        6: lambda: season.rule(3, "stands"),
        7: lambda: season.rule(0, "changed", winners=[1]),
    }
    pieces = 0
    while await season.is_under_way():
        assert await season.shown() == old
        await season.piece()
        if happening := meanwhile.pop(pieces := pieces + 1, None):
            await happening()
        if pieces == 6:
            audit = await run_beside("audit", server.url, "--state", tmp_path / "audit.json")
            assert (audit.exit_code, "follow from the records: 4." in audit.output) == (0, True), audit.output
    assert not meanwhile
    new = await season.shown()
    assert [row["player"]["name"] for row in new[1][1]] == ["A", "B", "C"]
    assert {row["player"]["name"]: row["games"] for row in new[1][0]} == {"A": 4, "B": 5, "C": 5}
    assert [seat["rating"] for seat in new[2][0]] == [1421, 1579]
    while await season.piece():
        pass
    assert await season.shown() == new
    await require_as_if_rebuilt(server.site.pool)


async def test_many_rulings_are_one_pass_and_a_lost_piece_is_done_again(season, server):
    for number in range(6):
        await season.rule(number, "void")
    db, pieces = server.site.pool, 0
    while await rerating.is_under_way(db):
        async with db.acquire() as killed:
            await killed.execute("BEGIN")
            await ratings.MODEL.work_off(killed)
            assert len((await server.get("/games"))["games"]) == 7  # A list does not wait for the piece,
            assert await season.piece()  # and nor does another server.
            killed.terminate()
        async with db.acquire() as connection, connection.transaction():
            await rerating.hold(connection)  # until Postgres has noticed
        await season.piece()
        pieces += 1
    assert pieces == 4 + 4  # Seven games, two at a time, are copied once and rated once.
    board = (await server.get("/leaderboards/vortludo"))["players"]
    assert [(row["player"]["name"], row["rating"]) for row in board] == [("A", 1579), ("C", 1421)]


async def test_a_new_pass_is_not_confused_by_the_copies_of_the_last(season, server):
    await season.rule(0, "void")
    while await season.is_under_way():
        await season.piece()
    between = await season.shown()
    await season.rule(0, "stands")
    while await season.is_under_way():
        assert await season.shown() == between
        await season.piece()
    async with server.site.pool.acquire() as connection:
        while await follow(connection):
            pass
    await require_as_if_rebuilt(server.site.pool)


async def test_a_rebuild_takes_over_half_done_work(season, server):
    await season.rule(0, "void")
    for _ in range(5):
        await season.piece()
    async with server.site.pool.acquire() as connection, connection.transaction():
        await rebuild(connection, ratings.MODEL, lambda done, total: None)
        assert (await season.piece(), await season.is_under_way()) == (False, True)
    assert (await season.piece(), await season.is_under_way()) == (False, False)
    await require_as_if_rebuilt(server.site.pool)


@pytest.mark.slow
async def test_servers_on_a_restored_backup_finish_the_work_between_them(
    season, start_server, cluster_url, database_url, key_file, tmp_path
):
    await season.rule(0, "void")
    for _ in range(5):
        await season.piece()
    await back_up(database_url, key_file, tmp_path / "site.backup")
    async with fresh_database(cluster_url) as url:
        with open_backup(tmp_path / "site.backup") as backup:
            await restore(url, key_file, backup)
        servers = [await start_server(database_url=url) for _ in range(3)]
        db = servers[0].site.pool
        assert await rerating.is_under_way(db)

        async def play(server):
            for _ in range(6):
                await beat(server, *(player.on(server) for player in season.players[:2]))
                await asyncio.sleep(0.15)

        async def is_done():
            await servers[0].site.follower.settle()
            return not any((await stored(db))[3:])

        await asyncio.gather(*map(play, servers))
        await eventually(is_done)
        assert (await servers[1].get("/players/A"))["ratings"]["vortludo"]["games"] == 4 + 18
        await require_as_if_rebuilt(db)
        for server in servers:
            await server.stop()
