"""Appoints arbiters and opens disputes for tests."""

from games.arbiters import Grant
from service.disputes.feature import Arbitration
from tests.support.api import start_game


async def appoint(server, name):
    arbiter = await server.sign_up(name)
    await Arbitration(server.site).arbiters.change(Grant(arbiter.id))
    return arbiter


async def surrendered(server, **terms):
    """A game that seat 0 gave up before any move."""
    table = await start_game(server, **terms)
    await table.surrender(0)
    return table


async def dispute(table, kind="score", seat=0, statement="Please look again.", **more):
    """The dispute's path, and the answer to opening it."""
    body = {"kind": kind, "statement": statement, **more}
    opened = await table.players[seat].post(f"{table.path}/disputes", body)
    return f"{table.path}/disputes/{opened['id']}", opened
