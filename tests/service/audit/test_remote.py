"""A server that misbehaves costs an auditor bounded time and memory."""

import asyncio

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from service.audit.word_lists import download_words
from service.client import remote
from service.client.remote import open_remote, web_address
from service.errors import Unusable


async def ask(handler, work=lambda client, root: client.get(root, 1000), on_wait=None):
    app = web.Application()
    app.router.add_get("/{path:.*}", handler)
    async with TestServer(app) as server, open_remote(server.make_url(""), on_wait) as client:
        return await work(client, str(server.make_url("")))


async def test_it_waits_as_long_as_it_is_told():
    answers, waits = (
        [web.Response(text="at last"), web.Response(status=429, headers={"Retry-After": "1"})],
        [],
    )

    async def limited(request):
        return answers.pop()

    assert (await ask(limited, on_wait=waits.append), waits) == (b"at last", [1])


async def test_it_does_not_wait_for_days():
    async def closed(request):
        return web.Response(status=429, headers={"Retry-After": "999999"})

    with pytest.raises(Unusable, match="the server is busy"):
        await ask(closed)


async def test_a_small_answer_that_unpacks_to_a_huge_one():
    async def packed(request):
        response = web.Response(body=bytes(1_000_000))
        response.enable_compression()
        return response

    with pytest.raises(Unusable, match="larger than the limit"):
        await ask(packed)


async def test_an_answer_that_never_ends(monkeypatch):
    async def stalled(request):
        await web.StreamResponse().prepare(request)
        await asyncio.Event().wait()

    monkeypatch.setattr(remote, "ANSWER_SECONDS", 0.1)
    with pytest.raises(Unusable, match="no whole answer came"):
        await ask(stalled)


async def test_other_words_than_the_hash_names():
    async def words(request):
        return web.Response(text="zzz\n")

    with pytest.raises(Unusable, match="other words"):
        await ask(words, lambda client, root: download_words(client, root, "0" * 64))


@pytest.mark.parametrize(
    "text",
    [
        "example.org",
        "ftp://example.org",
        "http://",
        "http://[",
        "http://a:99999",
        "http://[]@",
        "http://[a:b]/",
        "http://[a:1]/",
    ],
)
def test_what_is_no_web_address(text):
    with pytest.raises(Unusable, match="not a web address"):
        web_address(text)
