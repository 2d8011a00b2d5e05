"""Every body refuses a field that it does not know, at any depth."""

import re
from dataclasses import dataclass
from typing import Annotated, Any, TypedDict

import pytest
from msgspec import Meta, Raw, Struct

from service.http.requests import body_decoder
from tests.support.disputes import surrendered


def mistyped(schema, shapes):
    """A value for each object in the schema, with an unknown field in that object."""
    schema = shapes[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema
    for choice in schema.get("anyOf", ()):
        yield from mistyped(choice, shapes)
    if "items" in schema:
        yield from ([inner] for inner in mistyped(schema["items"], shapes))
    if values := schema.get("additionalProperties"):
        yield from ({"key": inner} for inner in mistyped(values, shapes))
    if fields := schema.get("properties"):
        tag = {name: field["enum"][0] for name, field in fields.items() if len(field.get("enum", ())) == 1}
        yield {**tag, "sqe": 7}
        for name, field in fields.items():
            yield from ({**tag, name: inner} for inner in mistyped(field, shapes))


async def test_every_object_in_every_body_refuses_an_unknown_field(start_server):
    server = await start_server(limits=False)
    ana, document = await server.sign_up("Ana"), await server.get("/openapi.json", root="")
    tried = [
        (method, re.sub(r"{\w+}", "1", path), body)
        for path, operations in document["paths"].items()
        for method, operation in operations.items()
        for content in operation.get("requestBody", {}).get("content", {}).values()
        for body in mistyped(content["schema"], document["components"]["schemas"])
    ]
    assert ("post", "/api/v1/games/1/disputes/1/ruling", {"sqe": 7}) in tried
    assert ("post", "/api/v1/games/1/actions", {"type": "place", "tiles": [{"sqe": 7}]}) in tried
    for method, path, body in tried:
        answer = await ana.send(method, path, body, root="")
        assert answer.refusal == (400, "bad_body"), (path, body)
        assert "unknown field `sqe`" in answer.json["detail"], (path, body)


async def test_a_dispute_with_a_mistyped_seq_is_not_opened(server):
    table = await surrendered(server)
    body = {"kind": "score", "statement": "Look at this one.", "sqe": 7}
    assert (await table.players[0].send("POST", f"{table.path}/disputes", body)).refusal == (400, "bad_body")
    assert await server.get(f"{table.path}/disputes") == {"disputes": []}


async def test_an_unknown_option_is_refused(server):
    ana, terms = await server.sign_up("Ana"), {"ruleset": "vortludo", "options": {"bonusses": "shown"}}
    for path, body in [("/games", terms), ("/tournaments", {**terms, "name": "Spring", "system": "swiss"})]:
        assert (await ana.send("POST", path, body)).refusal == (422, "bad_option")


class Lax(Struct):
    seq: int = 0


class Holder(Struct, forbid_unknown_fields=True):
    inner: Annotated[dict[str, tuple[Lax, ...]], Meta(description="Deep inside")] | None


class Keyed(TypedDict):
    seq: int


@dataclass
class Plain:
    seq: int


@pytest.mark.parametrize("shape", [Lax, Holder, list[Keyed], Plain, dict[str, Any], Raw])
def test_a_body_that_would_take_an_unknown_field_cannot_be_declared(shape):
    with pytest.raises(TypeError, match=r"Lax is in a body|would take any field"):
        body_decoder(shape)
