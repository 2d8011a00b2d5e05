"""Past a limit, the refusal names it, and nobody else is held up."""

import asyncio
import gzip
import json
import socket
from collections import Counter
from ipaddress import ip_network
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from aiohttp import WSServerHandshakeError, web

from dictionaries.shipped import shipped
from service import limits
from service.http import requests, routing
from service.http.routes import rulesets
from service.limits import Limits, Quota, Rate, TooFast, TooMany
from service.people.names import folded
from service.play import admission, seating, spectators
from service.play.feature import Gameplay
from tests.support.api import PASSWORD, eventually
from tests.support.scenes import Scene

SIGN_IN = "POST /api/v1/tokens HTTP/1.1\r\nHost: x\r\n"


def use_up(server, rate, who):
    for _ in range(rate.most):
        server.site.limits.spend(rate, who)


async def raw_answer(server, sent):
    """For a request that no client library would send. Its end is never sent."""
    reader, writer = await asyncio.open_connection("127.0.0.1", urlsplit(server.url).port)
    try:
        writer.write(sent.encode())
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        return int(head.split()[1]), await reader.readexactly(
            int(head.split("Content-Length: ")[1].split()[0])
        )
    finally:
        writer.transport.abort()


def test_an_allowance_is_earned_back_evenly(monkeypatch):
    rate, counted, now = Rate("tries", 3, 60), Limits(enabled=True), 0
    monkeypatch.setattr(limits, "time", SimpleNamespace(monotonic=lambda: now))
    for _ in range(3):
        counted.spend(rate, "ana")
    counted.spend(rate, "boris")
    now = 5
    with pytest.raises(TooFast, match=r"Too many tries\. Try again in 15 s\."):
        counted.spend(rate, "ana")
    now = 20
    counted.spend(rate, "ana")
    with pytest.raises(TooFast, match="20 s"):
        counted.spend(rate, "ana")


async def test_a_flood_waits_behind_itself_and_a_full_server_refuses_at_once(monkeypatch):
    monkeypatch.setattr(limits, "UNDER_WAY", Quota("under way", 3))
    rate, counted, begun, release = (
        Rate("hashes", 99, 1, abreast=2),
        Limits(enabled=True),
        [],
        asyncio.Event(),
    )

    async def work(who):
        async with counted.turn(rate, who):
            begun.append(who)
            await release.wait()

    tasks = [asyncio.create_task(work(who)) for who in [*["flood"] * 5, "ana"]]
    await asyncio.sleep(0)
    assert begun == ["flood", "flood", "ana"]
    with pytest.raises(TooMany, match="3 under way"):
        await work("boris")
    tasks.pop(3).cancel()
    release.set()
    await asyncio.gather(*tasks, work("boris"))
    assert Counter(begun) == {"flood": 4, "ana": 1, "boris": 1}


async def test_each_costly_request_is_refused_once_its_allowance_is_spent(server, monkeypatch):
    ana = await Scene(server).first()
    monkeypatch.setattr(limits, "time", SimpleNamespace(monotonic=lambda: 0))
    server.site.limits = Limits(enabled=True)
    for rate, who, request in [
        (limits.SIGN_UPS, "127.0.0.1", "POST /players"),
        (limits.SIGN_INS, "127.0.0.1", "POST /tokens"),
        (limits.DOWNLOADS, "127.0.0.1", "GET /word-lists/x"),
        (limits.REQUESTS, "127.0.0.1", "GET /games"),
        (limits.NEW_GAMES, ana.id, "POST /games"),
        (limits.ACTIONS, ana.id, "POST /games/x/actions"),
        (limits.PREVIEWS, ana.id, "POST /games/x/preview"),
    ]:
        use_up(server, rate, who)
        answer = await ana.send(*request.split())
        assert (*answer.refusal, answer.json["facts"]["what"]) == (429, "too_fast", rate.what)
        assert int(answer.headers["Retry-After"]) == -(-rate.seconds // rate.most)


async def test_many_sign_ins_at_once_with_the_right_password_all_succeed(server):
    body = {"name": await Scene(server).name(), "password": PASSWORD}
    answers = await asyncio.gather(*(server.send("POST", "/tokens", body) for _ in range(30)))
    assert {answer.status for answer in answers} == {201}


async def test_games_created_at_once_do_not_slip_past_the_quota(server):
    ana = await Scene(server).first()
    terms = {"ruleset": "triwordz", "bots": [1]}
    answers = await asyncio.gather(*(ana.send("POST", "/games", terms) for _ in range(55)))
    assert Counter(answer.status for answer in answers) == {201: 50, 429: 5}
    refused = next(answer for answer in answers if answer.status == 429)
    assert refused.json["detail"] == "The limit of 50 unfinished games with bots has been reached."


async def test_bot_games_that_another_account_sets_up_count_for_whoever_joins(server, monkeypatch):
    monkeypatch.setattr(admission, "BOT_GAMES", Quota("unfinished games with bots", 1))
    ana, ben = await server.sign_up("Ana"), await server.sign_up("Ben")
    terms = {"ruleset": "triwordz", "bots": [1], "invited": ["Ben"]}
    first = f"/games/{(await ana.post('/games', terms))['id']}"
    joined = await ben.post(f"{first}/join", {})
    second = f"/games/{(await ana.post('/games', terms))['id']}"
    assert (await ben.send("POST", f"{second}/join", {})).refusal == (429, "too_many")
    assert (await ben.post(f"{first}/join", {}))["receipt"] == joined["receipt"]
    await ben.post(f"{first}/actions", {"type": "surrender"})
    assert (await ben.post(f"{second}/join", {}))["status"] == "playing"


async def test_bot_games_joined_at_once_do_not_slip_past_the_quota(server, monkeypatch):
    ana, ben = await server.sign_up("Ana"), await server.sign_up("Ben")
    games = [await ana.post("/games", {"ruleset": "triwordz", "bots": [1]}) for _ in range(6)]
    monkeypatch.setattr(admission, "BOT_GAMES", Quota("unfinished games with bots", 2))
    answers = await asyncio.gather(*(ben.send("POST", f"/games/{game['id']}/join", {}) for game in games))
    assert Counter(answer.status for answer in answers) == {200: 2, 429: 4}


async def test_open_games_and_sockets_make_room_as_they_close(server, monkeypatch):
    monkeypatch.setattr(seating, "OPEN_GAMES", Quota("open games", 1))
    ana, terms = await Scene(server).first(), {"ruleset": "triwordz"}
    game = (await ana.post("/games", terms))["id"]
    assert (await ana.send("POST", "/games", terms)).refusal == (429, "too_many")
    await ana.post(f"/games/{game}/cancel")
    await ana.post("/games", terms)
    for quota in ("SOCKETS", "SOCKETS_AN_ADDRESS"):
        with monkeypatch.context() as lowered:
            lowered.setattr(spectators, quota, Quota("sockets", 1))
            async with server.watch(game) as first:
                await first.receive()
                with pytest.raises(WSServerHandshakeError, match="429"):
                    await server.watch(game)
            await eventually(lambda: not server.app[Gameplay].spectators.by_address)


async def test_wrong_passwords_shut_out_only_the_guesser(start_server):
    server = await start_server(trusted_proxies=(ip_network("127.0.0.1"),))
    right = {"name": await Scene(server).name(), "password": PASSWORD}
    for _ in range(limits.WRONG_PASSWORDS.most - 1):
        server.site.limits.spend(limits.WRONG_PASSWORDS, f"127.0.0.1 {folded(right['name'])}")
    statuses = [
        (await server.send("POST", "/tokens", body, headers=headers)).status
        for body, headers in [
            (right, {}),
            (right | {"password": "a wrong guess"}, {}),
            (right | {"name": right["name"].upper()}, {}),
            (right, {"X-Forwarded-For": "192.0.2.1"}),
        ]
    ]
    assert statuses == [201, 401, 429, 201]


async def test_a_pile_of_accents_is_refused_before_it_is_normalised(server):
    ana, terms = await Scene(server).first(), {"ruleset": "classic", "system": "swiss"}
    answer = await ana.send("POST", "/tournaments", {"name": "a" + "\u0301\u0323" * 4000, **terms})
    assert answer.json["detail"] == "The body cannot be read: a letter in it has more than 30 accents."


async def test_a_body_or_head_that_is_huge_endless_or_slow(server, monkeypatch):
    monkeypatch.setattr(requests, "BODY_SECONDS", 0.1)
    for rest, status, cause in [
        ("Content-Length: 999999999999\r\n\r\n", 413, b"65536"),
        ("Transfer-Encoding: chunked\r\n\r\n" + f"1000\r\n{' ' * 4096}\r\n" * 20, 413, b"65536"),
        ("Content-Length: 9\r\n\r\n{", 400, b"did not arrive within"),
        (f"Cookie: {'a' * 9000}", 400, b"8190"),
        ("A: b\r\n" * 200, 400, b"Too many headers"),
    ]:
        found, body = await raw_answer(server, SIGN_IN + rest)
        assert found == status, rest[:40]
        assert cause in body


async def test_a_compressed_body_is_refused(server):
    body = gzip.compress(json.dumps({"name": "Ana", "password": PASSWORD}).encode())
    answer = await server.send("POST", "/players", data=body, headers={"Content-Encoding": "gzip"})
    assert answer.refusal == (400, "compressed_body")
    assert answer.headers["Connection"] == "close"


@pytest.mark.skipif(not hasattr(socket, "TCP_USER_TIMEOUT"), reason="only Linux can time a stalled reader")
async def test_a_reader_who_stalls_is_cut_off(server, aiohttp_server, monkeypatch):
    monkeypatch.setattr(routing, "STALLED_SECONDS", 1)
    bare = web.Application()
    bare[routing.APP] = server.app
    [route] = [route for route in rulesets.ROUTES.routes if route.handler is rulesets.word_list]
    bare.router.add_get(route.path, route.serve)
    serving = await aiohttp_server(bare)
    connections = serving.runner.server
    with socket.socket() as reader:
        reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        reader.connect(("127.0.0.1", serving.port))
        reader.sendall(f"GET /api/v1/word-lists/{shipped('en').hash} HTTP/1.1\r\nHost: x\r\n\r\n".encode())
        await eventually(lambda: connections.connections)
        await eventually(lambda: not connections.connections)


@pytest.mark.parametrize(
    ("proxies", "cases"),
    [
        ([], {"198.51.100.7": "127.0.0.1"}),
        (["10.0.0.0/8"], {"198.51.100.7": "127.0.0.1", "198.51.100.7, 10.0.0.1": "127.0.0.1"}),
        (
            ["127.0.0.1", "10.0.0.0/8"],
            {
                "198.51.100.7": "198.51.100.7",
                "192.0.2.1, 198.51.100.7": "198.51.100.7",
                "192.0.2.1, 198.51.100.7, 10.0.0.1": "198.51.100.7",
                "198.51.100.7:50123": "198.51.100.7",
                "::ffff:198.51.100.7": "198.51.100.7",
                "2001:db8:1:2:3:4:5:6": "2001:db8:1:2::/64",
                "[2001:db8:1:2::9]:443": "2001:db8:1:2::/64",
                "192.0.2.1, unknown": "127.0.0.1",
                "": "127.0.0.1",
            },
        ),
    ],
)
async def test_a_forwarded_address_is_believed_only_from_a_named_proxy(start_server, proxies, cases):
    server = await start_server(trusted_proxies=tuple(map(ip_network, proxies)))
    for forwarded, sender in cases.items():
        server.site.limits = Limits(enabled=True)
        headers = {"X-Forwarded-For": forwarded}
        assert (await server.send("POST", "/players", headers=headers)).status == 400
        with pytest.raises(TooFast):
            use_up(server, limits.SIGN_UPS, sender)
