"""Gives time and reads banks over HTTP."""

from games.arbiters import Grant
from service.disputes.feature import Arbitration
from tests.support.tournaments import Club, members


async def give(giver, table, seat, seconds, key=None, **more):
    body, headers = {"seat": seat, "seconds": seconds, **more}, {"Idempotency-Key": key} if key else {}
    return await giver.send("POST", f"{table.path}/time", body, headers=headers)


async def banks(table):
    return [seat["bank"] for seat in (await table.view())["seats"]]


async def arbiter_of(server):
    [arbiter] = await members(server, "Arbiter")
    await server.app[Arbitration].arbiters.change(Grant(arbiter.id))
    return arbiter


async def paired(server, **terms):
    """A tournament of two that has started, and its one game."""
    club = await Club.open(server, "round-robin", ["Ana", "Bo"], format=2, **terms)
    await club.order("start")
    await club.hurry()
    [table] = await club.running()
    return club, table
