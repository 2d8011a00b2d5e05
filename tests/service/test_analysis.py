import asyncio
import json

from service.analysis import Analyst
from service.bots.feature import Bots
from service.worker_pool.pool import WorkerFailed
from tests.support.api import eventually, start_game
from tests.support.deals import dealt_game

ADDED_SINCE = ("unattested", "workings", "bonuses", "full_rack")  # the first release


async def ended_game(server, players=None):
    table = await start_game(server, players=players)
    await table.surrender(0)
    return table


def count_tasks(server, tasks):
    workers = server.app[Analyst].workers
    run = workers.run
    workers.run = lambda task, needs: tasks.append(task) or run(task, needs)


async def test_a_game_is_analysed_only_once_ended_and_once_for_all_servers(start_server):
    first, second = await start_server(), await start_server()
    tasks = []
    count_tasks(first, tasks)
    count_tasks(second, tasks)
    table = await start_game(first)
    played = (await table.play(1))["seats"]
    await table.act(type="pass")
    path = f"{table.path}/analysis"
    assert (await table.players[0].send("GET", path)).refusal == (409, "nothing_to_analyse")

    await table.surrender(0)
    answers = await asyncio.gather(first.get(path), first.get(path), second.get(path))
    assert answers == [await second.get(path)] * 3
    assert len(tasks) == 1
    turns = answers[0]["turns"]
    assert [turn["score"] for turn in turns] == [sum(seat["score"] for seat in played), 0]
    assert all(turn["best"][0]["score"] >= turn["score"] for turn in turns if turn["best"])
    assert not first.app[Bots].workers.running  # Neither people's moves nor an analysis need a bot's worker.


async def test_an_analysis_from_an_earlier_release_is_served_with_what_it_lacks(server):
    players = [await server.sign_up("Ana"), await server.sign_up("Bo")]
    filled = set()
    for ruleset, turns in (("vortludo", 2), ("triwordz", 30)):
        table = await dealt_game(server, ruleset, players, 10)
        await table.play(turns)
        await table.surrender(0)
        path = f"{table.path}/analysis"
        whole, old = await server.get(path), await server.get(path)
        for play in (play for turn in old["turns"] for play in (*turn["best"], *turn["best_visible"])):
            filled |= {(ruleset, field) for field in ADDED_SINCE if play.pop(field)}
        await server.site.pool.execute(
            "UPDATE analyses SET analysis = $2 WHERE game = $1", table.id, json.dumps(old).encode()
        )
        assert await server.get(path) == whole
    assert filled >= {("triwordz", "workings"), *(("vortludo", field) for field in ADDED_SINCE[:3])}


async def test_what_is_no_ended_game_has_no_analysis(server):
    ana = await server.sign_up("Ana")
    path = f"/games/{(await ana.post('/games', {'ruleset': 'vortludo'}))['id']}"
    await ana.post(f"{path}/cancel")
    assert (await ana.send("GET", f"{path}/analysis")).refusal == (409, "nothing_to_analyse")
    assert (await ana.send("GET", "/games/none/analysis")).refusal == (404, "not_found")


async def test_a_full_queue_and_a_failed_worker_say_when_to_try_again(server, monkeypatch):
    monkeypatch.setattr("service.analysis.MOST_QUEUED", 1)
    held = await ended_game(server)
    other = await ended_game(server, held.players)
    thinking = []

    def think(task, needs):
        thinking.append(asyncio.Future())
        return thinking[-1]

    server.app[Analyst].workers.run = think
    waiting = asyncio.create_task(server.send("GET", f"{held.path}/analysis"))
    await eventually(lambda: thinking)
    refused = await server.send("GET", f"{other.path}/analysis")
    assert (refused.refusal, refused.headers["Retry-After"]) == ((429, "too_many"), "5")

    thinking[0].set_exception(WorkerFailed("it crashed"))
    assert (await waiting).refusal == (503, "analysis_failed")
    assert await server.site.pool.fetchval("SELECT count(*) FROM analyses") == 0
