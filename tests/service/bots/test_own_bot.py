import asyncio
import re
from pathlib import Path

from tests.support.api import Table, eventually
from tests.support.programs import running

PAGE = Path(__file__).parents[3] / "docs" / "own-bot.md"


async def test_the_example_in_the_docs_joins_and_plays(server, tmp_path):
    program = tmp_path / "bot.py"
    program.write_text(re.search(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)[1], "utf-8")
    ana = await server.sign_up("Ana")

    async def has_signed_up():
        return (await server.send("GET", "/games?player=Pairs")).status == 200

    async def play(ruleset):
        game = await ana.post("/games", {"ruleset": ruleset, "invited": ["Pairs"]})
        table = Table(game["id"], [ana, ana])
        await ana.post(f"{table.path}/join")

        async def my_turn_or_end():
            view = await table.view()
            mover = view["to_move"] is not None and view["seats"][view["to_move"]]["player"]["name"]
            return (mover == "Ana" or view["result"]) and view

        while not (view := await eventually(my_turn_or_end))["result"]:
            if any(seat["player"]["name"] == "Pairs" and seat["score"] for seat in view["seats"]):
                return True
            await table.play(1)
        return False

    async def scores_in(ruleset):
        """So simple a bot scores nothing in an unlucky deal."""
        return await play(ruleset) or await play(ruleset) or await play(ruleset)

    async with running(program, server.url, "Pairs", "a long password"):
        await eventually(has_signed_up)
        assert await asyncio.gather(scores_in("classic"), scores_in("triwordz")) == [True, True]
