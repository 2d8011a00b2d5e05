"""`Prefer: return=minimal` leaves the view out of a move's answer, and changes nothing else."""

import pytest
from aiohttp.test_utils import make_mocked_request
from multidict import CIMultiDict

from service.http.requests import prefers_minimal
from tests.support.api import start_game

MINIMAL = {"Prefer": "return=minimal"}


async def test_the_answer_has_the_same_events_and_receipt_and_no_view(server):
    table = await start_game(server)
    seat, action = await table.good_action()
    mover, path = table.players[seat], f"{table.path}/actions"

    brief = await mover.send("POST", path, action, headers=MINIMAL)
    whole = await mover.send("POST", path, action)
    again = await mover.send("POST", path, action, headers=MINIMAL)

    assert brief.ok() == again.ok() == {"events": whole.json["events"], "receipt": whole.json["receipt"]}
    assert whole.json["game"]["turn"] == 2
    assert brief.headers["Preference-Applied"] == "return=minimal"
    assert "Preference-Applied" not in whole.headers


async def test_the_mover_sees_their_own_draw(server):
    table = await start_game(server)
    seat, _ = await table.movers()
    letter = (await table.view(seat))["seats"][seat]["rack"][0]["letter"]
    swap = {"type": "swap", "turn": 1, "letters": [letter]}

    answer = await table.players[seat].post(f"{table.path}/actions", swap, headers=MINIMAL)

    shown = [(entry["event"]["type"], "opened" in entry) for entry in answer["events"]]
    assert shown == [("TilesSwapped", True), ("TilesDrawn", True), ("TurnStarted", False)]


async def test_a_refusal_is_whole(server):
    table = await start_game(server)
    _, other = await table.movers()
    path, action = f"{table.path}/actions", {"type": "pass", "turn": 1}

    refused = await table.players[other].send("POST", path, action, headers=MINIMAL)

    assert refused.refusal == (409, "not_your_turn")
    assert "Preference-Applied" not in refused.headers


async def test_another_site_may_send_the_preference_and_see_that_it_was_applied(server):
    asked = await server.send("OPTIONS", "/games/any/actions")
    assert "Prefer" in asked.headers["Access-Control-Allow-Headers"].split(", ")
    assert "Preference-Applied" in asked.headers["Access-Control-Expose-Headers"].split(", ")


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["return=minimal"], True),
        (['Return = "minimal"; why="no, thanks"'], True),
        (["respond-async, wait=10,return=minimal"], True),
        (["handling=lenient", "return=minimal"], True),
        (["return=minimal, return=representation"], True),
        (["return=representation", "return=minimal"], False),
        (['note="a, return=minimal, b"'], False),
        (["wait=1; return=minimal"], False),
        (["return=minimalist"], False),
        (["return"], False),
        (['"', ",,=;"], False),
        ([], False),
    ],
)
def test_the_header_is_read_as_rfc_7240_says(lines, expected):
    headers = CIMultiDict(("Prefer", line) for line in lines)
    assert prefers_minimal(make_mocked_request("POST", "/", headers)) is expected
