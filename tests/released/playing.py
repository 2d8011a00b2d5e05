"""Moves a whole site on, both when it is made and when it is opened again."""

from service.leagues.feature import Leagues
from service.tournaments.feature import Tournaments
from tests.support.api import Table
from tests.support.signing import SignedTable


async def hurry(server):
    """Does now what the server would do within a few seconds."""
    await server.site.sweep()
    for feature in Tournaments, Leagues, Tournaments:
        await server.site.follower.settle()
        await server.app[feature].director.poll()
    await server.site.follower.settle()


async def tables_in_play(server, people, keys, **only):
    """`people` are by name, and `keys` by id. In format 2 every action is signed."""
    tables = []
    for game in (await server.get("/games", params={"status": "playing", "limit": 100, **only}))["games"]:
        players = [people[seat["player"]["name"]].on(server) for seat in game["seats"]]
        if (await server.get(f"/games/{game['id']}"))["format"] == 1:
            tables.append(Table(game["id"], players))
        else:
            tables.append(SignedTable(game["id"], players, [keys[player.id] for player in players]))
    return tables
