"""A sender pays in waiting for what its requests cost, on any route, and nobody else waits for it."""

import asyncio
import gc
import sys
import time
from contextlib import AsyncExitStack
from ipaddress import ip_network
from types import SimpleNamespace

import msgspec
import pytest
from aiohttp import WSMsgType, web

from service import shares
from service.accounts import passwords
from service.accounts.feature import Accounts
from service.bots import feature as bots
from service.http import app, senders, turns
from service.http.routing import Routes
from service.limits import Quota, Rate
from service.parallel import Bulk
from service.play import spectators
from service.play.reading import GameReader
from service.shares import Share, Shares
from tests.support.api import PASSWORD, Api, eventually, start_game
from tests.support.feeds import feed_of

COST = 0.05
NO_SPARE = Share(part=1, burst=-1, abreast=1)
ADDED = Routes("Added later")
LARGE = bytes(100_000)
ELSEWHERE = {"X-Forwarded-For": "192.0.2.1"}


def work(*_):
    until = time.thread_time() + COST
    while time.thread_time() < until:
        pass
    return "done"


async def work_soon():
    await asyncio.sleep(0)
    work()


@ADDED.get("/labour/{where}", status=204)
async def do_work(where: str) -> None:
    match where:
        case "loop":
            await work_soon()
        case "task":
            await asyncio.gather(work_soon())
        case "thread":
            await asyncio.to_thread(work)
        case "failure":
            work()
            raise TimeoutError
        case "nowhere":
            await asyncio.sleep(COST)
        case "bulk":
            await Bulk(work_soon, paced=True).work_through(asyncio.sleep, [0] * 17)
        case "frozen":
            time.sleep(COST)  # noqa: ASYNC251


@ADDED.get("/large")
async def large_answer() -> web.Response:
    return web.Response(body=LARGE)


@pytest.fixture
def rests(monkeypatch):
    """The lengths of all waits for a share. Their clock moves by nothing else."""
    taken, sleep = [], asyncio.sleep

    async def rest(_, timeout):
        taken.append(timeout + 1e-9)
        await sleep(0)

    monkeypatch.setattr(shares, "time", SimpleNamespace(monotonic=lambda: sum(taken)))
    monkeypatch.setattr(
        shares, "asyncio", SimpleNamespace(wait=rest, get_running_loop=asyncio.get_running_loop)
    )
    return taken


@pytest.fixture
def start_sharing(start_server, monkeypatch, rests):
    """Each share allows less at once than one piece of `work`, unless it is given as ample."""

    async def start(ample, spare=NO_SPARE):
        monkeypatch.setattr(turns, "SPARE", spare)
        for name in "SENDER", "ADDRESS":
            monkeypatch.setattr(turns, name, Share(0.1, 1000 if name == ample else 0.4 * COST, abreast=4))
        topics = app.topics()
        monkeypatch.setattr(app, "topics", lambda: [ADDED, *topics])
        return await start_server(trusted_proxies=(ip_network("127.0.0.1"),))

    return start


@pytest.fixture
def held_readers(monkeypatch):
    """Every reading of a game's turns stops half-way until `go_on` is set."""
    held, read = SimpleNamespace(begun=0, go_on=asyncio.Event()), GameReader.turns

    async def read_later(*given):
        held.begun += 1
        await held.go_on.wait()
        return await read(*given)

    monkeypatch.setattr(GameReader, "turns", read_later)
    return held


async def known_player(server, name):
    """Made at no cost to any sender."""
    account = await server.app[Accounts].sign_up(name, PASSWORD, None, "")
    await server.site.directory.bearer(account.token)
    return Api(server.session, server.url, msgspec.to_builtins(account))


async def test_a_share_is_spent_at_once_and_earned_back_evenly(rests):
    counted = Shares(Share(part=0.25, burst=1, abreast=1))
    for holder, cost, wait in [("ana", 1, 0), ("ana", 0.5, 2), ("bo", 0.5, 0), ("ana", 0.25, 1)]:
        before = sum(rests)
        counted.charge(holder, cost)
        async with counted.rested(holder):
            assert sum(rests) - before == pytest.approx(wait)
    rests.append(3600)  # A long silence earns no more than the burst.
    counted.charge("ana", 2)
    async with counted.rested("ana"):
        assert rests[-1] == pytest.approx(4)


@pytest.mark.parametrize("where", ["loop", "task", "thread", "failure"])
async def test_a_route_that_knows_nothing_of_shares_makes_its_sender_wait(start_sharing, rests, where):
    server = await start_sharing(ample="ADDRESS")
    neighbour = await known_player(server, "Ana")
    await server.send("GET", f"/labour/{where}")
    await neighbour.get("/labour/nowhere")
    await server.get("/labour/nowhere", headers=ELSEWHERE)
    assert not rests
    await server.get("/labour/nowhere")
    assert sum(rests) >= (COST - 0.4 * COST) / 0.1


@pytest.mark.parametrize("where", ["nowhere", "frozen", "bulk"])
async def test_waiting_and_paced_work_cost_next_to_nothing(start_sharing, rests, request, where):
    server = await start_sharing(ample="ADDRESS")
    gc.disable()  # A collection would be billed as work.
    request.addfinalizer(gc.enable)
    await server.get("/labour/nowhere", headers=ELSEWHERE)
    await server.get(f"/labour/{where}")
    await server.get("/labour/nowhere")
    assert not rests


async def test_hashing_a_password_is_paid_for(start_sharing, rests, monkeypatch):
    server = await start_sharing(ample="ADDRESS")
    monkeypatch.setattr(passwords, "_HASHER", SimpleNamespace(hash=lambda _: work(work())))
    await server.sign_up("Ana")
    await server.get("/labour/nowhere")
    assert sum(rests) >= (COST - 0.4 * COST) / 0.1  # Twice the work, at half price


async def test_more_accounts_give_an_address_no_more(start_sharing, rests):
    server = await start_sharing(ample="SENDER")
    ana, bo = await known_player(server, "Ana"), await known_player(server, "Bo")
    await ana.get("/labour/loop")
    await bo.get("/labour/nowhere", headers=ELSEWHERE)
    assert not rests
    await bo.get("/labour/nowhere")
    assert rests


async def test_a_move_and_a_page_do_not_wait_for_what_was_spent_on_another_route(start_sharing, rests):
    server = await start_sharing(ample="ADDRESS", spare=turns.SPARE)
    table = await start_game(server, players=[await known_player(server, name) for name in ("Ana", "Bo")])
    mover, _ = await table.movers()
    for sender in server, table.players[mover]:
        before = len(rests)
        for _ in range(5):  # Three or four use up the route's spare time.
            await sender.get("/labour/loop")
        assert len(rests) > before
    before = len(rests)
    (await table.send(mover, {"type": "pass", "turn": 1})).ok()
    assert (await server.send("GET", "/", root="")).status == 200
    assert len(rests) == before


async def test_a_full_queue_shuts_out_only_whoever_fills_it(server, held_readers, monkeypatch):
    monkeypatch.setattr(turns, "WAITING", Quota("waiting requests", 10))
    table = await start_game(server)
    reading = [asyncio.create_task(server.send("GET", f"{table.path}/turns")) for _ in range(11)]
    assert (await next(asyncio.as_completed(reading))).refusal == (429, "too_many")
    await table.act(type="pass")
    await server.get("/sign-up")
    held_readers.go_on.set()
    assert sorted(answer.status for answer in await asyncio.gather(*reading)) == [200] * 10 + [429]


async def test_a_proxy_that_is_not_trusted_is_pointed_out_once(server, caplog):
    senders._warn_of_proxy.cache_clear()
    for _ in range(2):
        await server.get("/sign-up", headers=ELSEWHERE)
    assert caplog.text.count("--trusted-proxy 127.0.0.1") == 1


async def test_a_crowd_of_readers_is_served_a_few_at_a_time_while_a_neighbour_plays(server, held_readers):
    table = await start_game(server)
    reading = asyncio.gather(*(server.send("GET", f"{table.path}/turns") for _ in range(60)))
    await eventually(lambda: held_readers.begun >= 4)
    await table.act(type="pass")
    await table.players[0].get("/me")
    await server.get(table.path)
    begun = held_readers.begun
    held_readers.go_on.set()
    assert {answer.status for answer in await reading} == {200}
    assert begun == 4


async def test_a_sender_has_only_as_many_under_way_as_it_has_deposits_for(
    start_server, held_readers, monkeypatch
):
    table = await start_game(await start_server())
    monkeypatch.setattr(turns, "SPARE", NO_SPARE)
    monkeypatch.setattr(turns, "DEPOSIT_SECONDS", 100)
    monkeypatch.setattr(turns, "SENDER", Share(part=1e-6, burst=150, abreast=9))
    monkeypatch.setattr(turns, "ADDRESS", Share(part=1e-6, burst=1000, abreast=9))
    server = await start_server()
    reading = asyncio.gather(*(server.get(f"{table.path}/turns") for _ in range(6)))
    await eventually(lambda: held_readers.begun >= 2)
    await (await known_player(server, "Ana")).get("/me")
    begun = held_readers.begun
    held_readers.go_on.set()
    await reading  # Only refunds let the rest begin.
    assert begun == 2


async def test_games_among_bots_wait_for_their_share_and_games_with_people_do_not(start_server, monkeypatch):
    monkeypatch.setattr(bots, "AMONG_BOTS", Share(part=1e-6, burst=0, abreast=1))
    server = await start_server()
    ana = await server.sign_up("Ana")

    async def turns_played_in(game):
        return (await server.get(f"/games/{game['id']}"))["turn"] - 1

    among_bots = await ana.post("/games", {"ruleset": "classic", "bots": [1, 1]})
    with_ana = await ana.post("/games", {"ruleset": "vortludo", "bots": [3]})
    path = f"/games/{with_ana['id']}"
    await ana.post(f"{path}/join")
    for _ in range(3):
        [waiting] = await eventually(lambda: games_waiting_for(ana))
        await ana.post(f"{path}/actions", {"type": "pass", "turn": waiting["turn"]})
    assert await turns_played_in(with_ana) >= 5
    assert await eventually(lambda: turns_played_in(among_bots)) == 1


async def games_waiting_for(player):
    return (await player.get("/me"))["games"]


async def test_waiting_requests_are_bounded_by_their_size(server, held_readers, monkeypatch):
    monkeypatch.setattr(turns, "WAITING", Quota("waiting requests", 4))
    monkeypatch.setattr(turns, "KEPT_PLACES", 0)
    path, large = (
        f"{(await start_game(server)).path}/turns",
        {"A": "a" * 8000, "B": "b" * 8000, "C": "c" * 999},
    )
    first = asyncio.create_task(server.get(path, headers=large))
    await eventually(lambda: held_readers.begun)
    refused = await server.send("GET", "/sign-up", headers=large)
    assert (*refused.refusal, refused.headers["Retry-After"]) == (429, "too_many", "5")
    await server.get("/sign-up")
    held_readers.go_on.set()
    await first
    await server.get("/sign-up", headers=large)


async def test_an_idle_connection_does_not_keep_its_last_answer(start_sharing):
    server, references = await start_sharing(ample="ADDRESS"), sys.getrefcount(LARGE)
    assert (await server.send("GET", "/large")).body == LARGE
    await eventually(lambda: sys.getrefcount(LARGE) == references, seconds=5)


async def test_feeds_and_sockets_do_not_keep_their_senders_turn(server):
    table = await start_game(server)
    async with AsyncExitStack() as open_ones:
        for _ in range(turns.SENDER.abreast + 1):
            assert (await open_ones.enter_async_context(feed_of(table.players[0]))).status == 200
            socket = await open_ones.enter_async_context(server.watch(table.id))
            assert (await socket.receive_json())["event"]["seq"] == 1


async def test_a_watcher_is_answered_its_pings_until_it_chatters(server, monkeypatch):
    monkeypatch.setattr(spectators, "MESSAGES", Rate("messages", 2, 3600))
    table = await start_game(server)
    last = len((await server.get(f"{table.path}/events"))["events"])
    url = f"{server.url}/api/v1{table.path}/live?after={last}"
    async with server.session.ws_connect(url, autoping=False) as socket:
        answers = []
        for _ in range(3):
            await socket.ping(b"there?")
            answers.append((await socket.receive()).type)
    assert answers[:2] == [WSMsgType.PONG] * 2
    assert answers[2] in (WSMsgType.CLOSED, WSMsgType.ERROR)
