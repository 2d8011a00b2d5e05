"""Brings about results and rulings in a few requests."""

from tests.support.api import start_game
from tests.support.disputes import dispute


async def beat(server, winner, *losers, ruleset="vortludo", **terms):
    """A game with one move, in which the winner has seat 0 and the last loser named comes last."""
    table = await start_game(server, ruleset, players=[winner, *losers], **terms)
    await (table.play(1) if ruleset == "triwordz" else table.act(type="pass"))
    for seat in range(len(losers), 0, -1):
        await table.surrender(seat)
    return table


async def overrule(table, arbiter, outcome, **result):
    """Rules on the game's one dispute, which is opened if need be."""
    if not (await arbiter.get(f"{table.path}/disputes"))["disputes"]:
        await dispute(table)
    await arbiter.post(f"{table.path}/disputes/1/ruling", {"outcome": outcome, "reason": "So.", **result})
