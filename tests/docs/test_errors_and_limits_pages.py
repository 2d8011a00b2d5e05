"""docs/errors.md has every refusal, and docs/limits.md every rate and quota, as the code has them."""

import re
import sys
from pathlib import Path

from games.refusals import Refusal
from service.http.app import topics
from service.http.problems import status_of
from service.http.turns import ADDRESS, SENDER
from service.limits import Quota, Rate

DOCS = Path(__file__).parents[2] / "docs"
PERIODS = {60: "a minute", 600: "10 minutes", 3600: "an hour"}


def served():
    """All that is defined or imported in the server's modules, once every route is loaded."""
    topics()
    packages = ("service.", "projections.", "games.")
    return [
        value
        for name, module in list(sys.modules.items())
        if name.startswith(packages)
        for value in vars(module).values()
    ]


def test_every_code_is_listed_once_with_its_status_and_facts():
    refusals = {each for each in served() if isinstance(each, type) and issubclass(each, Refusal)}
    coded = [
        (each.code(), status_of(each), sorted(set(re.findall(r"{(\w+)", each.message))))
        for each in refusals
        if hasattr(each, "message")
    ]
    listed = []
    for section in (DOCS / "errors.md").read_text().split("\n## "):
        for status, code, facts in re.findall(r"^(?:\| (\d+) )?\| `(\w+)` \|(.*?)\|", section, re.MULTILINE):
            listed.append((code, int(status or section[:3]), sorted(re.findall(r"\w+", facts))))
    assert sorted(listed) == sorted(coded)


def test_every_rate_and_quota_is_listed_with_its_figure():
    limits = {each for each in served() if isinstance(each, Rate | Quota)}
    rows = [
        f"| {each.what} | {each.most:,}{f' in {PERIODS[each.seconds]}' if isinstance(each, Rate) else ''} |"
        for each in limits
    ]
    page = (DOCS / "limits.md").read_text()
    assert rows
    assert [row for row in rows if row not in page] == []


def test_each_share_is_listed_with_its_figures():
    page = (DOCS / "limits.md").read_text()
    for whose, share in ("A sender", SENDER), ("An address", ADDRESS):
        assert f"| {whose} | {share.part:.0%} | {share.burst} s | {share.abreast} |" in page
