"""Records come several at once, and are judged in other processes."""

from types import SimpleNamespace

import pytest

from dictionaries.dictionary import Dictionary
from dictionaries.graph import WordGraph
from dictionaries.shipped import shipped
from service.audit import record_reader, run
from service.audit.judging import Judge
from service.audit.server import Server
from service.client.remote import BadAnswer
from service.ledger import Ledger
from service.lexicon import store_dictionary
from service.log import game_records
from service.refusals import NotFound
from service.worker_pool.pool import Worker
from tests.support.api import start_game
from tests.support.damage import BACKDATED, damage
from tests.support.results import beat
from tests.support.tournaments import Club, members


@pytest.fixture
async def games(server):
    """Two that are over, and two in play."""
    players = await members(server, "Ana", "Ben")
    tables = [await beat(server, *players) for _ in range(2)]
    tables += [await start_game(server, players=players, format=number) for number in (1, 2)]
    await server.site.follower.settle()
    return tables


@pytest.fixture
def workers_at_once(monkeypatch):
    monkeypatch.setattr(run, "RECORDS_A_WORKER", 1)


async def together(asker, ids):
    return (await asker.get(f"/ledger/records?games={','.join(ids)}"))["records"]


async def test_a_batch_has_the_records_that_a_stranger_gets_even_for_a_player(server, games):
    alone = {game.id: await server.get(f"{game.path}/record") | {"names": {}} for game in games}
    assert await together(games[0].players[0], alone) == alone
    assert ["opened" in record["events"][0] for record in alone.values()] == [True, True, False, False]


async def test_a_batch_leaves_out_the_unknown_the_damaged_and_what_would_make_it_long(
    server, games, monkeypatch
):
    club = await Club.open(server, "swiss", "AB")
    await server.site.follower.settle()
    await damage(server.site.pool, games[0].id, 2, BACKDATED)
    ids = [game.id for game in games]
    assert {*await together(server, [*ids, club.id, "nothing", ""])} == {*ids[1:]}
    assert await together(server, ["nothing"] * 32 + ids) == {}
    monkeypatch.setattr(game_records, "MOST_EVENTS", 14)
    assert {*await together(server, ids)} == {*ids[2:]}


@pytest.mark.slow
async def test_a_server_with_no_batches_gets_the_same_report(server, games, new_auditor, monkeypatch):
    async def unknown(*_):
        raise NotFound(what="address")

    await damage(server.site.pool, games[1].id, 2, BACKDATED)
    report = await new_auditor("one").full()
    monkeypatch.setattr(Ledger, "records", unknown)
    assert await new_auditor("other").full() == report
    assert (report["verified"], [*report["stream_faults"]]) == ({"game": 3}, [games[1].id])


@pytest.mark.slow
async def test_a_batch_cannot_pass_one_game_for_another(games, auditor, monkeypatch):
    honest = Server.game_records

    async def swapped(self, asked):
        given = await honest(self, asked)
        return dict(zip(asked, [given[game] for game in [*asked[1:], asked[0]]], strict=True))

    monkeypatch.setattr(Server, "game_records", swapped)
    faults = (await auditor.full())["stream_faults"].values()
    assert [fault["detail"] for fault in faults] == ["This is not the record that was asked for."] * 3


@pytest.mark.slow
async def test_a_batch_cannot_clear_a_game_that_failed_at_its_own_route(games, auditor, monkeypatch):
    refused, own_route = min(game.id for game in games), Server.record_file

    async def refusing(self, kind, stream):
        if stream == refused:
            raise BadAnswer(stream, "it failed")
        return await own_route(self, kind, stream)

    with monkeypatch.context() as patch:
        patch.setattr(Server, "record_file", refusing)
        patch.setattr(record_reader, "secrets", SimpleNamespace(choice=min))
        assert [*(await auditor.full())["stream_faults"]] == [refused]
        patch.setattr(record_reader, "secrets", SimpleNamespace(choice=max))
        for report in await auditor.new(sample=3), await auditor.full():
            assert [*report["stream_faults"]] == [refused]
    assert (await auditor.new())["verified"] == {"game": 1}


@pytest.mark.slow
async def test_no_record_is_fetched_twice(server, auditor, monkeypatch):
    club = await Club.open(server, "round-robin", "ABCD")
    await club.order("start")
    await club.hurry()
    paths, get = [], Server._get

    async def noted(self, path, *limit):
        paths.append(path)
        return await get(self, path, *limit)

    monkeypatch.setattr(Server, "_get", noted)
    assert (await auditor.full())["sound"]
    asked = " ".join(path for path in paths if "/record" in path)
    assert {asked.count(it.id) for it in [club, *await club.running()]} == {1}


@pytest.mark.slow
@pytest.mark.usefixtures("workers_at_once")
async def test_workers_give_the_same_report_though_one_dies(server, games, new_auditor, monkeypatch):
    english = shipped("en")
    own = Dictionary("club", english.alphabet, english.tiles, WordGraph.build(["aa"]))
    await store_dictionary(server.site.pool, own)
    await start_game(server, players=games[0].players, dictionary="club")
    await (club := await Club.open(server, "round-robin", "ABCD")).order("start")
    await club.hurry()
    for game in games[:2]:
        await damage(server.site.pool, game.id, 2, BACKDATED)
    killed, work = [], Worker.run

    async def killed_once(worker, task, *rest):
        if isinstance(task, Judge) and not killed:
            killed.append(worker)
            worker.process.kill()
        return await work(worker, task, *rest)

    monkeypatch.setattr(Worker, "run", killed_once)
    alone = await new_auditor("one").run("--json", "--processes", 1)
    assert not killed
    assert (await new_auditor("other").run("--json", "--processes", 2)).stdout == alone.stdout
    assert killed
    assert alone.stdout.index(games[0].id) < alone.stdout.index(games[1].id)
    assert '"own_word_list":{"records":1' in alone.stdout


@pytest.mark.usefixtures("workers_at_once")
@pytest.mark.slow
async def test_workers_that_keep_dying_end_the_audit_and_lose_nothing(games, auditor, monkeypatch):
    work = Worker.run

    async def killed(worker, *task):
        worker.process.kill()
        return await work(worker, *task)

    monkeypatch.setattr(Worker, "run", killed)
    result = await auditor.run("--processes", 2)
    assert (result.exit_code, "ended without an answer" in result.output) == (2, True)
    assert (await auditor.full("--processes", 1))["verified"] == {"game": 4}
