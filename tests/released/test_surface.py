"""A program written against a release keeps working: routes, fields, commands and flags only grow."""

import copy

import click
import pytest

from service.http.app import topics
from service.http.openapi import describe
from tests.released.surface import breaks, command_facts, offered, released, route_facts


def test_nothing_that_was_released_is_gone_and_all_that_is_new_is_noted():
    before, now = released(), offered()
    assert breaks(before, now) == []
    assert now == before, "Note what is new with: .venv/bin/python -m tests.released.surface"


@pytest.fixture(scope="module")
def document():
    return describe(topics())


def drop_a_route(document):
    del document["paths"]["/api/v1/games/{game}/cancel"]


def drop_a_field(document):
    del document["components"]["schemas"]["View"]["properties"]["pool"]


def require_a_field(document):
    document["components"]["schemas"]["TypedTile"]["required"].append("blank")


def require_a_token(document):
    document["paths"]["/api/v1/games/{game}"]["get"]["security"] = [{"token": []}]


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (drop_a_route, "gone: POST /api/v1/games/{}/cancel"),
        (drop_a_field, "gone: shape View.pool integer"),
        (require_a_field, "new: POST /api/v1/games/{}/actions needs body<place>.tiles[].blank"),
        (require_a_token, "new: GET /api/v1/games/{} needs token"),
    ],
)
def test_a_break_in_a_route_is_named_and_its_reverse_is_no_break(document, change, named):
    changed = copy.deepcopy(document)
    change(changed)
    before, after = set(route_facts(document)), set(route_facts(changed))
    assert named in breaks(before, after)
    assert breaks(after, before) == []


def test_a_renamed_flag_and_a_new_demand_are_breaks_but_a_new_flag_is_not():
    def facts(*options):
        return set(command_facts(click.Command("play", params=list(options)), "play"))

    before = facts(click.Option(["--level"]))
    assert breaks(before, facts(click.Option(["--level"]), click.Option(["--quiet"]))) == []
    assert breaks(before, facts(click.Option(["--bot"], required=True))) == [
        "gone: play takes --level",
        "new: play needs --bot",
    ]
