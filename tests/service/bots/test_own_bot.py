import asyncio
import re
from pathlib import Path

import pytest

from tests.support.api import Table, eventually
from tests.support.programs import running

PAGE = Path(__file__).parents[3] / "docs" / "own-bot.md"
FORMATS = {"classic": 2, "triwordz": 1}


@pytest.fixture
def program(tmp_path):
    path = tmp_path / "bot.py"
    path.write_text(re.search(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)[1], "utf-8")
    return path


async def test_the_example_in_the_docs_joins_and_plays(server, program):
    ana = await server.sign_up("Ana")

    async def has_signed_up():
        return (await server.send("GET", "/games?player=Pairs")).status == 200

    async def play(ruleset):
        game = await ana.post(
            "/games", {"ruleset": ruleset, "invited": ["Pairs"], "format": FORMATS[ruleset]}
        )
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
    assert (await server.get("/players/Pairs"))["player"]["automated"] is True


@pytest.mark.slow
async def test_it_asks_for_format_2_and_signs_with_one_key_from_run_to_run(server, program):
    ana = await server.sign_up("Ana")

    async def challenge():
        games = (await ana.get("/games?player=Pairs")) if await has_account() else {"games": []}
        return next((game["id"] for game in games["games"] if game["status"] == "open"), None)

    async def has_account():
        return (await server.send("GET", "/players/Pairs")).status == 200

    async def bots_actions():
        events = [entry["event"] for entry in (await ana.get(f"{table.path}/events"))["events"]]
        kinds = "PlayerJoined", "TilesPlaced", "TurnPassed"
        return [event["data"] for event in events if event["type"] in kinds and event["data"]["seat"] == 0]

    async def has_moved():
        return (await bots_actions())[1:]

    keys = []
    for _ in range(2):
        async with running(program, server.url, "Pairs", "a long password", "Ana"):
            table = Table(await eventually(challenge), [ana, ana])
            await eventually(bots_actions)
            if (await ana.post(f"{table.path}/join"))["to_move"] == 1:
                await table.act(type="pass")
            await eventually(has_moved)
            keys += [action["signed"]["key"] for action in await bots_actions()]
    [key_file] = program.parent.glob("bot-*.key")
    assert (len(keys), len(set(keys)), key_file.stat().st_mode & 0o777) == (4, 1, 0o600)
