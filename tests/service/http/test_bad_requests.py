"""Bad input gets a problem document that names the cause, and stores nothing."""

import json
import sys

from tests.support.api import start_game

BODIES = [
    (b"{", 400, "truncated"),
    (b"[]", 400, "Expected `object`"),
    (b"", 400, "`type`"),
    (b'{"type": "dance"}', 400, "dance"),
    (b'{"type": "pass"}', 400, "`turn`"),
    (b'{"type": "pass", "turn": 1.5}', 400, "$.turn"),
    (b'{"type": "pass", "turn": 1' + b"0" * 5000 + b"}", 400, "$.turn"),
    (b'{"type": "pass", "turn": 1, "tiels": []}', 400, "tiels"),
    (b'{"type": "swap", "turn": 1, "letters": ["\xff"]}', 400, "UTF-8"),
    (b'{"type": "swap", "turn": 1, "letters": ["\\u0000"]}', 400, "NUL"),
    (b'{"type": "swap", "turn": 1, "letters": ["\\ud800x"]}', 400, "cannot be read"),
    (b'{"x": ' + b"[" * 50_000, 400, "nested" if sys.version_info < (3, 14) else "cannot be read"),
    (b" " * 70_000, 413, "65536"),
    (b'{"type": "swap", "turn": 1, "letters": []}', 422, "at least one"),
    (b'{"type": "swap", "turn": 1, "letters": ["{x}"]}', 422, "not a letter"),
    (b'{"type": "place", "turn": 1, "tiles": [{"square": "H8", "blank": true}]}', 400, "`letter`"),
    (b'{"type": "place", "turn": 1, "at": "8H", "word": "hhhhhhhh"}', 422, "lacks"),
]


async def test_a_bad_body(server):
    table = await start_game(server)
    seat, _ = await table.movers()
    for body, status, cause in BODIES:
        answer = await table.players[seat].send("POST", f"{table.path}/actions", data=body)
        assert (answer.status, answer.json["status"]) == (status, status), body[:60]
        assert answer.headers["Content-Type"] == "application/problem+json"
        assert cause in answer.json["detail"]
    assert (await table.view())["seq"] == 7


async def test_a_body_with_a_byte_order_mark_is_read(server):
    body = b"\xef\xbb\xbf" + json.dumps({"name": "Ana", "password": "long enough"}).encode()
    assert (await server.send("POST", "/players", data=body)).status == 201


async def test_a_bad_address_or_query(server):
    table = await start_game(server)
    for path, refusal in [
        ("/nothing", (404, "not_found")),
        ("/games/nothing", (404, "not_found")),
        ("/games/%00", (404, "not_found")),
        ("/games/%ff", (404, "not_found")),
        ("/dictionaries/xx/words/domo", (404, "not_found")),
        ("/word-lists/abc", (404, "not_found")),
        ("/games?status=asleep", (400, "bad_query")),
        ("/games?player=%00", (400, "bad_query")),
        ("/games?player=nobody", (400, "bad_query")),
        ("/games?after=99999999999999999999", (400, "bad_query")),
        (f"{table.path}?seq=0", (400, "bad_query")),
        (f"{table.path}?seq=8", (400, "bad_query")),
        (f"{table.path}?seq=1&seq=2", (400, "bad_query")),
        (f"{table.path}/events?after=-1", (400, "bad_query")),
        (f"{table.path}/live?after=8", (400, "bad_query")),
        (f"{table.path}/live", (400, "web_socket_needed")),
        (f"{table.path}/actions", (405, "method_not_allowed")),
        ("/me", (401, "token_needed")),
    ]:
        assert (await server.send("GET", path)).refusal == refusal, path


async def test_bad_terms(server):
    ana = await server.sign_up("Ana")
    for terms, code in [
        ({"ruleset": "chess"}, "unknown_ruleset"),
        ({"dictionary": "xx"}, "unknown_dictionary"),
        ({"invited": ["Nobody"]}, "unknown_player"),
        ({"move_seconds": 10**30}, "out_of_range"),
        ({"seats": -1}, "out_of_range"),
        ({"options": {"bonuses": "{x}"}}, "bad_option"),
    ]:
        assert (await ana.send("POST", "/games", {"ruleset": "vortludo", **terms})).refusal == (422, code)
    assert (await server.get("/games"))["games"] == []


async def test_a_refused_word_in_the_h_system_suggests_the_other_reading(server):
    table = await start_game(server)
    seat, _ = await table.movers()
    answer = await table.send(seat, {"type": "place", "turn": 1, "at": "8H", "word": "chevalo"})
    assert answer.json["detail"].endswith("Did you mean ĈEVALO?")


async def test_other_sites_may_call_the_api(server):
    asked = await server.send("OPTIONS", "/games", headers={"Origin": "https://example.org"})
    assert (asked.status, asked.headers["Access-Control-Allow-Methods"]) == (204, "GET, HEAD, POST")
    assert "Authorization" in asked.headers["Access-Control-Allow-Headers"]
    assert (await server.send("GET", "/me")).headers["Access-Control-Allow-Origin"] == "*"
