"""/openapi.json says which fields are present in a way that generators read. tests/clients runs them."""

import json

import pytest

from service.http.app import topics
from service.http.openapi import describe


@pytest.fixture(scope="module")
def schemas():
    return describe(topics())["components"]["schemas"]


def test_no_shape_has_a_keyword_that_a_generator_misreads(schemas):
    assert '"items": false' not in json.dumps(schemas)
    assert '"default":' not in json.dumps(schemas)
    pair = schemas["Pairing"]["properties"]["players"]
    assert (pair["minItems"], pair["maxItems"]) == (2, 2)


@pytest.mark.parametrize(
    ("shape", "field", "description"),
    [
        ("NewGame", "seats", "By default, `2`"),
        ("NewGame", "invited", "Players' names. By default, `[]`"),
        ("NewGame", "dictionary", "By default, the ruleset's own"),
        ("TypedTile", "blank", "By default, `false`"),
        ("LaidTile", "blank", "By default, `false`"),  # in answers, and in a stamp that is sent
        ("SeatView", "rack", "Left out when `null`"),
        ("TurnPassedEnvelope", "last", "Left out when `false`"),
    ],
)
def test_a_field_that_may_be_absent_is_optional_and_tells_its_default(schemas, shape, field, description):
    assert field not in schemas[shape]["required"]
    assert schemas[shape]["properties"][field]["description"] == description


@pytest.mark.parametrize("shape", ["Mailbox", "Results", "Board", "Fault"])
def test_a_field_that_an_answer_always_has_is_required_even_if_it_has_a_default(schemas, shape):
    assert sorted(schemas[shape]["required"]) == sorted(schemas[shape]["properties"])
