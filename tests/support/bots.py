"""Starts games with a server's own bots, and waits for them."""

from tests.support.api import eventually

PATIENCE = 150  # The first worker ever to run compiles the move search.


async def against_bot(player, ruleset="vortludo", level=3):
    """The path of a game with the bot in seat 0."""
    path = f"/games/{(await player.post('/games', {'ruleset': ruleset, 'bots': [level]}))['id']}"
    await player.post(f"{path}/join")
    return path


async def my_turn(player, path):
    return await _view_once(player, path, lambda view: view["to_move"] == 1)


async def among_bots(creator, ruleset, levels, **terms):
    """The view at the end."""
    game = await creator.post("/games", {"ruleset": ruleset, "bots": levels, "seats": len(levels), **terms})
    return await _view_once(creator, f"/games/{game['id']}", lambda view: view["status"] == "ended")


async def _view_once(player, path, holds):
    async def check():
        view = await player.get(path)
        return holds(view) and view

    return await eventually(check, PATIENCE)
