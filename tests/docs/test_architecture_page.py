import re
from pathlib import Path

from service.app import FEATURES
from tests.support.api import start_game
from tests.support.rulesets import recipes_mini, release

PAGE = (Path(__file__).parents[2] / "docs/architecture.md").read_text()


def test_the_features_are_listed_as_the_server_starts_them():
    table = PAGE[PAGE.index("| Feature |") :].partition("\n\n")[0]
    assert re.findall(r"^\| `(\w+)`", table, re.MULTILINE) == [feature.__name__ for feature in FEATURES]


async def test_the_example_ruleset_plays_to_its_end_with_no_change_to_shared_code(server, monkeypatch):
    release(monkeypatch, recipes_mini())
    table = await start_game(server, "mini", seats=3)
    assert [seat["tiles"] for seat in (await table.view())["seats"]] == [5, 5, 5]
    leaver, _ = await table.movers()
    assert (await table.surrender(leaver))["game"]["status"] == "playing"
    view = await table.play()
    assert (view["result"]["ranks"][leaver], view["result"]["adjustments"][leaver]) == (3, 0)
    assert "E5" in [tile["square"] for tile in view["board"]]
