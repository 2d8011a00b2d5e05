"""The own page's server, in front of a stand-in for an operator who may answer anything."""

import asyncio
import json
import re
from types import SimpleNamespace

import aiohttp
import msgspec
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as Listening
from yarl import URL

from events.cosignatures import Cosigner
from service.client import witnesses
from service.client.remote import pasted_address
from service.client.saved_files import SavedFiles
from service.errors import Unusable
from service.own_page.origin import listening, own_origin
from tests.support.commands import run_beside
from tests.support.own_page import free_port, own_page

KEY = str(Cosigner("w.example", bytes(32)).key)


@pytest.fixture
async def operator():
    """`answer` makes the response to every request, and `asked` lists them."""

    async def handle(request):
        stand_in.asked.append(request)
        return await stand_in.answer(request)

    app = web.Application()
    app.router.add_route("*", "/{path:.*}", handle)
    async with Listening(app) as server:
        stand_in = SimpleNamespace(url=server.make_url(""), asked=[], stop=server.close, answer=always())
        yield stand_in


@pytest.fixture
async def page(operator, tmp_path):
    async with own_page(operator.url, SavedFiles(tmp_path)) as origin:
        host = {"Host": origin.host_port_subcomponent}
        async with aiohttp.ClientSession(origin.with_host("127.0.0.1"), headers=host) as session:
            yield session


def always(**response):
    async def answer(request):
        return web.Response(**response)

    return answer


def naming(*urls):
    return always(text=json.dumps({"witnesses": [{"key": KEY, "url": url} for url in urls]}))


async def reachable(page):
    answer = await page.get("/games")
    return re.search("connect-src ([^;]*)", answer.headers["Content-Security-Policy"])[1].split()


@pytest.mark.parametrize("kind", ["text/html", "text/javascript", "image/svg+xml", "text/plain, text/html"])
async def test_an_answer_is_data_and_brings_no_header_of_the_operators_choice(operator, page, kind):
    unwanted = {"Set-Cookie": "a=b", "Service-Worker-Allowed": "/", "Clear-Site-Data": '"*"', "Refresh": "0"}
    operator.answer = always(body=b"<p>", headers={"Content-Type": kind, "Retry-After": "3", **unwanted})
    for path in "/api/v1/me", "/openapi.json":
        answer = await page.get(path)
        assert (await answer.read(), answer.content_type) == (b"<p>", "application/octet-stream")
        assert answer.headers["X-Content-Type-Options"] == "nosniff"
        assert answer.headers["Content-Security-Policy"].startswith("sandbox; default-src 'none'")
        assert [name for name in ("Retry-After", *unwanted) if name in answer.headers] == ["Retry-After"]
    assert not any(request.cookies for request in operator.asked)


async def test_a_damaged_list_of_witnesses_is_reported_once_and_the_page_is_served(
    operator, page, tmp_path, capsys
):
    (tmp_path / "witnesses.json").write_text("[")
    operator.answer = naming("https://w.example/witness")
    for _ in range(2):
        assert any("w.example" in source for source in await reachable(page))
    assert capsys.readouterr().out.count("witnesses.json is damaged") == 1


async def test_a_redirect_is_neither_followed_nor_passed_on(operator, page):
    operator.answer = always(status=302, headers={"Location": "/elsewhere"})
    for asking in page.get, page.ws_connect:
        with pytest.raises(aiohttp.ClientConnectionError):
            await asking("/api/v1/me")
    assert {request.path for request in operator.asked} == {"/api/v1/me"}


async def test_pages_and_scripts_are_never_asked_of_the_server(operator, page):
    document = await (await page.get("/games/k3v9q2m7")).text()
    assert f'<meta name="server" content="{operator.url}">' in document
    script = await page.get(re.search('<script [^>]*src="([^"]+)"', document)[1])
    assert "startRouter" in await script.text()
    assert [(await page.get(path)).status for path in ("/worker.js", "/assets/old/main.js")] == [404, 404]
    assert {request.path for request in operator.asked} == {"/api/v1/ledger/witnesses"}


@pytest.mark.parametrize(
    "header",
    [{"Host": "rebound.example"}, {"Origin": "https://example.org"}, {"Sec-Fetch-Site": "cross-site"}],
)
async def test_another_site_gets_nothing(operator, page, header):
    assert [(await page.get(path, headers=header)).status for path in ("/", "/api/v1/me")] == [403, 403]
    assert operator.asked == []


async def test_the_feed_is_passed_on_line_by_line_and_ends_when_its_reader_leaves(operator, page):
    left = asyncio.Event()

    async def feed(request):
        response = web.StreamResponse(headers={"Content-Type": "application/x-ndjson"})
        await response.prepare(request)
        await response.write(f"{request.headers['Authorization']} {request.query_string}\n".encode())
        try:
            await asyncio.Future()
        finally:
            left.set()

    operator.answer = feed
    async with page.get("/api/v1/me/feed?kinds=all", headers={"Authorization": "Bearer t"}) as answer:
        assert await answer.content.readline() == b"Bearer t kinds=all\n"
    await left.wait()


async def test_witnesses_stay_reachable_when_the_server_drops_them_or_is_away(operator, page):
    operator.answer = naming("https://w.example/witness", "https://x.example; script-src *", "data:,", "*")
    assert await reachable(page) == ["'self'", "https://w.example"]
    for answer in naming(), always(text="[" * 5000), always(body=bytes(100_000)):
        operator.answer = answer
        assert await reachable(page) == ["'self'", "https://w.example"]
    await operator.stop()
    assert await reachable(page) == ["'self'", "https://w.example"]
    with pytest.raises(aiohttp.ClientConnectionError):
        await page.get("/api/v1/me")


def test_a_distant_server_can_neither_crowd_witnesses_out_nor_name_this_machine(tmp_path):
    def remember(*urls):
        listed = {"witnesses": [{"key": KEY, "url": url} for url in urls]}
        witnesses.remember(saved, "https://example.org", msgspec.convert(listed, witnesses.WitnessList))
        return [witness.url for witness in witnesses.remembered(saved)]

    saved = SavedFiles(tmp_path)
    assert remember("http://127.0.0.1:1/witness", "https://first.example") == ["https://first.example"]
    for flood in range(3):
        known = remember(*(f"https://w{flood}-{number}.example" for number in range(100)))
    assert (known[0], len(known)) == ("https://first.example", 32)


def test_one_server_always_gets_one_origin_and_shares_it_with_none():
    def origin(typed, port=None):
        return own_origin(pasted_address(typed).origin(), port)

    spellings = "https://example.org", " <HTTPS://Example.org:443/games/k3v9#4> ", '"example.org/account"'
    # printf https://example.org | sha256sum
    assert {str(origin(typed)) for typed in spellings} == {
        "http://50d7a905e3046b88638362cc34a31a1a.localhost:31499"
    }
    others = "https://example.org", "http://example.org", "https://example.org:8443", "https://a.example.org"
    assert len({origin(typed, 20000) for typed in others}) == 4


def test_a_port_in_use_is_not_exchanged_for_another_in_silence():
    origin = own_origin(URL("https://example.org"), free_port())
    with listening(origin), pytest.raises(Unusable, match="is in use"), listening(origin):
        pass


async def test_an_address_that_has_moved_says_where_to(operator, tmp_path):
    operator.answer = always(status=301, headers={"Location": "https://example.org/"})
    result = await run_beside("open", operator.url, "--no-browser", "--data", tmp_path)
    assert result.exit_code == 2
    assert "points to https://example.org/" in result.output
