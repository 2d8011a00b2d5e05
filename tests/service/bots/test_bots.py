import asyncio
import os
import signal

from dictionaries.dictionary import Dictionary
from dictionaries.graph import WordGraph
from dictionaries.shipped import shipped
from service.bots.feature import Bots
from service.lexicon import store_dictionary
from tests.support.api import eventually
from tests.support.bots import against_bot, among_bots, my_turn


def moves_of(turns, seat):
    return [turn["turn"] for turn in turns["turns"] if turn["seat"] == seat]


async def test_bots_alone_play_to_the_end_with_shipped_words_and_an_operators_own(server):
    english, ana = shipped("en"), await server.sign_up("Ana")
    words = WordGraph.build(a + b for a in "aeiou" for b in "abcdefghijklmnopqrstuvwxyz")
    await store_dictionary(server.site.pool, Dictionary("pairs", english.alphabet, english.tiles, words))
    vortludo, triwordz, own = await asyncio.gather(
        among_bots(ana, "vortludo", [1, 5]),
        among_bots(ana, "triwordz", [3, 3, 1]),
        among_bots(ana, "classic", [2, 2], dictionary="pairs"),
    )
    assert vortludo["result"]["reason"] in ("out", "passes")
    assert len(triwordz["board"]) == 88
    turns = (await server.get(f"/games/{own['id']}/turns"))["turns"]
    played = {word["word"] for turn in turns if turn["play"] for word in turn["play"]["words"]}
    assert played
    assert all(len(word) == 2 and word[0] in "AEIOU" for word in played)
    assert len(server.app[Bots].workers.running) == 1  # Games among bots leave the others to people.


async def test_a_worker_that_is_killed_or_hangs_is_replaced(server):
    ana, workers = await server.sign_up("Ana"), server.app[Bots].workers
    path = await against_bot(ana)
    for failure in (signal.SIGKILL, signal.SIGSTOP):
        turn = (await my_turn(ana, path))["turn"]
        await ana.post(f"{path}/actions", {"type": "swap", "turn": turn, "letters": await a_tile(ana, path)})
        turn = (await my_turn(ana, path))["turn"]
        failed = list(workers.running)
        for worker in failed:
            os.kill(worker.process.pid, failure)
        workers.seconds = 1
        await ana.post(f"{path}/actions", {"type": "swap", "turn": turn, "letters": await a_tile(ana, path)})
        assert (await my_turn(ana, path))["turn"] == turn + 2
        # asyncio reports 255 for a process that `kill` found dead, and so reaped before asyncio could.
        assert all(worker.process.returncode in (-signal.SIGKILL, 255) for worker in failed)


async def a_tile(player, path):
    return [(await player.get(path))["seats"][1]["rack"][0]["letter"]]


async def test_after_a_restart_on_its_turn_a_bot_moves_once_though_two_servers_start(start_server):
    first = await start_server()
    ana = await first.sign_up("Ana")
    first.app[Bots].workers.run = lambda task, needs: asyncio.Future()
    path = await against_bot(ana)
    if (await ana.get(path))["to_move"] == 1:
        await ana.post(f"{path}/actions", {"type": "pass", "turn": 1})
    turn = (await ana.get(path))["turn"]
    await first.stop()

    second, third = await asyncio.gather(start_server(), start_server())
    assert (await my_turn(ana.on(second), path))["turn"] == turn + 1
    assert moves_of(await third.get(f"{path}/turns"), 0) == [turn]


async def test_a_turn_that_another_server_left_lying_is_taken_up(start_server, monkeypatch):
    monkeypatch.setattr("service.bots.feature.POLL_SECONDS", 0.1)
    stuck, other = await start_server(), await start_server()
    stuck.app[Bots].workers.run = lambda task, needs: asyncio.Future()
    taken_up = []
    other.app[Bots].workers.run = lambda task, needs: taken_up.append(task.view.id) or asyncio.Future()
    ana = await stuck.sign_up("Ana")
    game = await ana.post("/games", {"ruleset": "triwordz", "bots": [1, 1]})
    assert await eventually(lambda: taken_up) == [game["id"]]


async def test_a_person_is_answered_while_many_games_among_bots_wait(server):
    ana, crowd = await server.sign_up("Ana"), await server.sign_up("Crowd")
    path = await against_bot(ana)
    turn = (await my_turn(ana, path))["turn"]
    workers, held = server.app[Bots].workers, []
    think = workers.run

    async def stall_among_bots(task, needs):
        if task.view.creator == crowd.id:
            held.append(task)
            await asyncio.Future()
        return await think(task, needs)

    workers.run = stall_among_bots
    for _ in range(10):
        await crowd.post("/games", {"ruleset": "vortludo", "bots": [5, 5]})
    await ana.post(f"{path}/actions", {"type": "pass", "turn": turn})
    assert (await my_turn(ana, path))["turn"] == turn + 2
    [task] = held
    assert [seat.rack is not None for seat in task.view.seats].count(True) == 1
    assert task.view.bonuses == {}
