import asyncio

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as Listening

from games.actions import PassAction, SurrenderAction
from service.client import account
from service.client.connection import Connection
from service.client.saved_files import SavedFiles
from service.client.table import BrokenPromise, Table, create_game
from service.errors import Unusable
from tests.support.api import PASSWORD


@pytest.fixture
async def between(server):
    """A proxy to the server. `meddle` may change a POST's body, and `loses` says which answers get lost."""

    async def relay(request):
        body = await request.read()
        if request.method == "POST":
            body = proxy.meddle(request.path, body)
        headers = {
            name: request.headers[name]
            for name in ("Authorization", "Idempotency-Key")
            if name in request.headers
        }
        answer = await server.send(request.method, request.path, root="", data=body, headers=headers)
        if request.method == "POST" and proxy.loses(request.path, body):
            request.transport.abort()
        return web.Response(status=answer.status, body=answer.body)

    app = web.Application()
    app.router.add_route("*", "/{path:.*}", relay)
    async with Listening(app) as proxy:
        proxy.meddle, proxy.loses = lambda path, body: body, lambda path, body: False
        yield proxy


def new_table(proxy, saved):
    connection = Connection(str(proxy.make_url("")), lambda note: None)
    connection.get("/rulesets", dict)
    player = account.sign_in(connection, saved, "Ana", PASSWORD, lambda: True)
    return Table(connection, saved, create_game(connection, saved, {"ruleset": "vortludo"}), player.id)


async def test_nothing_happens_twice_when_every_first_answer_is_lost(server, between, tmp_path):
    lost = set()
    between.loses = lambda *request: request not in lost and not lost.add(request)
    table = await asyncio.to_thread(new_table, between, SavedFiles(tmp_path))
    await asyncio.to_thread(table.sit)
    bo, path = await server.sign_up("Bo"), f"/games/{table.id}"
    if (view := await bo.post(f"{path}/join"))["to_move"] == 1:
        view = (await bo.post(f"{path}/actions", {"type": "pass", "turn": 1}))["game"]
    await asyncio.to_thread(table.act, PassAction(view["turn"]))
    await asyncio.to_thread(table.act, SurrenderAction())

    assert len(lost) == 6  # signing in, signing up, creating, joining, passing, surrendering
    assert len((await server.get("/games"))["games"]) == 1
    turns = (await server.get(f"{path}/turns"))["turns"]
    assert [turn["type"] for turn in turns if turn["seat"] == 0] == ["pass", "surrender"]
    _, verdict = await asyncio.to_thread(table.file_record)
    assert verdict.sound
    assert "Kept receipts that agree with it: 4." in [remark.detail for remark in verdict.checked]


async def test_the_commitment_is_kept_before_entropy_leaves_and_dropped_entropy_is_caught(
    server, between, tmp_path
):
    saved, kept = SavedFiles(tmp_path), []
    table = await asyncio.to_thread(new_table, between, saved)
    between.meddle = lambda path, body: kept.append(saved.deal(table.id, table.player)) or b"{}"
    with pytest.raises(BrokenPromise, match="other entropy"):
        await asyncio.to_thread(table.sit)
    assert [deal.created for deal in kept] == [(await server.get(f"/games/{table.id}"))["created"]]


def test_a_games_id_cannot_name_a_path(tmp_path):
    with pytest.raises(Unusable, match="not the id of a game"):
        SavedFiles(tmp_path).keep_receipt("../elsewhere", "a receipt")
