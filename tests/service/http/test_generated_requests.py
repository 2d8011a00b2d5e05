"""schemathesis against /openapi.json. For a long run, set GENERATED_REQUESTS to some hundreds a route."""

import asyncio
import os
import re
from collections import Counter

import pytest
import requests
import schemathesis
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from service.http.app import topics
from service.http.openapi import describe
from tests.support.api import start_game
from tests.support.disputes import dispute
from tests.support.scenes import Scene

EACH = int(os.environ.get("GENERATED_REQUESTS", "4"))
CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]
ENDLESS = "/api/v1/me/feed"


def test_the_document_is_valid_openapi_with_one_name_for_each_operation():
    document = describe(topics())
    schemathesis.openapi.from_dict(document).validate()
    operations = [operation for path in document["paths"].values() for operation in path.values()]
    assert [
        name for name, count in Counter(each["operationId"] for each in operations).items() if count > 1
    ] == []
    assert [each["operationId"] for each in operations if not each["summary"]] == []
    assert set(re.findall(r"#/components/schemas/([\w.]+)", str(document))) == set(
        document["components"]["schemas"]
    )
    assert "'items': {}" not in str(document)


def test_no_schema_is_named_after_a_module():
    """That happens to two types of one name, and moving either would rename it for generated clients."""
    assert [name for name in describe(topics())["components"]["schemas"] if "." in name] == []


async def real_values(scene):
    """By the name of a parameter or field. Without them, nearly every request would end in a 404."""
    first, second = await scene.first(), await scene.second()
    triangles = await start_game(scene.server, "triwordz", players=[first, second])
    played = await start_game(scene.server, players=[first, second])
    await triangles.play(3)
    await played.play(3)
    await played.surrender(0)
    await dispute(played, "word")
    await dispute(played, "timeout", seat=1)
    names = [first.name, second.id, "en"]
    return {
        "game": [await scene.game(), played.id, triangles.id, await scene.open_game(), await scene.ended()],
        "tournament": [await scene.tournament(), await scene.open_tournament()],
        "dispute": [1, 2],
        "ruleset": ["vortludo", "triwordz", "classic"],
        "dictionary": ["en", "eo", None],
        "name": names,
        "opponent": names,
        "player": names,
        "invited": [[], [second.name]],
        "options": [{}],
        "turn": [1, 2, 4],
        "at": ["8H", "E5"],
        "from": [0, 1],
    }


def try_operation(operation, mode, url, real, tokens, session, statuses):
    @settings(max_examples=EACH, phases=[Phase.generate])
    @given(operation.as_strategy(generation_mode=mode), st.randoms(use_true_random=False))
    def send(case, random):
        for part in (case.path_parameters, case.query, case.body):
            for name in sorted(real.keys() & part.keys()) if isinstance(part, dict) else ():
                if random.random() < 0.8:
                    part[name] = random.choice(real[name])
        headers = {"Authorization": f"Bearer {random.choice(tokens)}"}
        answer = case.call(url, session, headers=headers, allow_redirects=False)
        statuses[answer.status_code] += 1
        case.validate_response(answer, checks=CHECKS)

    send()


@pytest.mark.timeout(60 * EACH)
async def test_no_generated_request_gets_a_500_or_an_undocumented_answer(full_server):
    scene, statuses = Scene(full_server), Counter()
    real = await real_values(scene)
    tokens = [(await caller()).token for caller in (scene.first, scene.first, scene.second, scene.arbiter)]

    def try_all():
        schema = schemathesis.openapi.from_url(f"{full_server.url}/openapi.json").exclude(path=ENDLESS)
        with requests.Session() as session:
            session.trust_env = False  # A proxy in the environment has no business with loopback.
            operations = [found.ok() for found in schema.get_all_operations()]
            # A deletion can revoke a token, and what came after it would only get 401.
            for operation in sorted(operations, key=lambda each: each.method.upper() == "DELETE"):
                is_open = operation.body or operation.query
                for mode in GenerationMode if is_open else [GenerationMode.POSITIVE]:
                    try_operation(operation, mode, full_server.url, real, tokens, session, statuses)

    await asyncio.to_thread(try_all)
    print(sorted(statuses.items()))
    assert {200, 201, 400, 403, 404, 409, 422} <= statuses.keys()
