import re
from pathlib import Path

from games import rulesets
from tests.support.api import start_game

PAGE = (Path(__file__).parents[2] / "docs/architecture.md").read_text()


async def test_the_example_ruleset_plays_to_its_end_with_no_change_to_shared_code(server, monkeypatch):
    example = {}
    exec(re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1], example)
    monkeypatch.setitem(rulesets.RULESETS, "mini", example["MINI"])
    monkeypatch.setitem(rulesets.VERSIONS, ("mini", 1), example["MINI"])
    table = await start_game(server, "mini", seats=3)
    assert [seat["tiles"] for seat in (await table.view())["seats"]] == [5, 5, 5]
    leaver, _ = await table.movers()
    assert (await table.surrender(leaver))["game"]["status"] == "playing"
    view = await table.play()
    assert (view["result"]["ranks"][leaver], view["result"]["adjustments"][leaver]) == (3, 0)
    assert "E5" in [tile["square"] for tile in view["board"]]
