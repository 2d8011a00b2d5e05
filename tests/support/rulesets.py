"""Adds rulesets to this process's servers, as the recipe in docs/architecture.md does."""

import re
from pathlib import Path

from games import rulesets

_PAGE = Path(__file__).parents[2] / "docs" / "architecture.md"


def recipes_mini():
    example = {}
    exec(re.search(r"## Adding a ruleset.*?```python\n(.*?)```", _PAGE.read_text(), re.DOTALL)[1], example)
    return example["MINI"]


def release(monkeypatch, rules):
    """As if it stood last in the list in games/rulesets.py."""
    monkeypatch.setitem(rulesets.RULESETS, rules.profile.name, rules)
    monkeypatch.setitem(rulesets.VERSIONS, (rules.profile.name, rules.profile.version), rules)
