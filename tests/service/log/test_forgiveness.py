import asyncio

import pytest

from events.entry import Recorded
from events.game import OPERATOR, DeadlineExtended, TurnStarted
from events.instant import DAY, HOUR, MINUTE, instant, later, moment
from projections.evidence.timeline import Outage
from service.backup.archive import open_backup
from service.backup.restore import restore
from service.backup.save import back_up
from service.disputes.extensions import extend_all
from service.log.forgiveness import fair_deadline, long_outages
from service.log.outages import note_up, outages
from tests.support.api import eventually, start_game
from tests.support.disputes import dispute
from tests.support.postgres import fresh_database
from tests.support.servers import START


def hour(hours):
    return later(START, hours * HOUR)


@pytest.mark.parametrize(
    ("extensions", "down", "fair"),
    [
        pytest.param([], [(-9, -1)], 48, id="before the turn"),
        pytest.param([], [(48, 60)], 48, id="after the time had run out"),
        pytest.param([], [(10, 13)], 51, id="in the middle"),
        pytest.param([], [(-5, 2)], 50, id="only its part in the turn"),
        pytest.param([], [(1, 50)], 97, id="the 47 hours that were left"),
        pytest.param([], [(47, 49)], 51, id="its own length to come back in"),
        pytest.param([], [(47, 100)], 112, id="a quarter of the time at most"),
        pytest.param([], [(10, 13), (50, 50.5)], 51.5, id="one in the time that another gave back"),
        pytest.param([], [(10, 13), (52, 60)], 51, id="one beyond that time"),
        pytest.param([(OPERATOR, 50)], [(10, 13)], 51, id="the operator's extension counts"),
        pytest.param([(OPERATOR, 60)], [(55, 75)], 87, id="one in the operator's extension"),
        pytest.param([(OPERATOR, 112)], [(47, 100), (101, 102)], 113, id="a second after an extension"),
        pytest.param([("organiser", 50)], [(10, 13)], 53, id="an organiser's is extra"),
        pytest.param([(OPERATOR, 51), ("organiser", 53)], [(10, 13)], 53, id="an organiser's after ours"),
    ],
)
def test_the_fair_deadline_of_a_turn_of_48_hours(extensions, down, fair):
    events = [
        (-20, TurnStarted(1, 0, hour(28))),
        (-19, DeadlineExtended(hour(40), "organiser", "")),
        (0, TurnStarted(2, 1, hour(48))),
        *((1, DeadlineExtended(hour(until), by, "")) for by, until in extensions),
    ]
    history = [Recorded(seq, hour(at), event, True) for seq, (at, event) in enumerate(events, 1)]
    gaps = [Outage(hour(since), hour(until)) for since, until in down]
    assert fair_deadline(history, 48 * HOUR, gaps)[0] == hour(fair)


def test_an_organisers_time_does_not_swallow_an_outage_that_comes_after_it():
    events = [
        (0, TurnStarted(1, 0, hour(48))),
        (100, DeadlineExtended(hour(112), OPERATOR, "")),
        (101, DeadlineExtended(hour(136), "organiser", "")),
    ]
    history = [Recorded(seq, hour(at), event, True) for seq, (at, event) in enumerate(events, 1)]
    gaps = [Outage(hour(47), hour(100)), Outage(hour(113), hour(116))]
    assert fair_deadline(history, 48 * HOUR, gaps[:1])[0] == hour(136)
    assert fair_deadline(history, 48 * HOUR, gaps)[0] == hour(139)


@pytest.mark.parametrize(
    ("down", "counted"),
    [
        pytest.param([(0, 50), (51, 100), (100, 150)], [(0, 150)], id="a crash loop"),
        pytest.param([(0, 50), (110, 160)], [], id="two short ones, a minute apart"),
        pytest.param([(0, 600), (659, 665), (900, 906)], [(0, 665)], id="a stumble after a long one"),
    ],
)
def test_outages_with_no_real_return_between_them_are_one(down, counted):
    def outages_of(spans):
        return [Outage(later(START, since), later(START, until)) for since, until in spans]

    assert long_outages(outages_of(down), MINUTE) == outages_of(counted)


@pytest.fixture
async def forgiving(start_server):
    """It has noted that it is up, and does nothing more by itself."""
    server = await start_server(forgive_outages=MINUTE)
    await server.site.jobs.stop()
    await note_up(server.site.pool, START)
    return server


async def stay_up(server, clock, seconds):
    await note_up(server.site.pool, clock.now)
    clock.advance(seconds)
    lengthen = "UPDATE uptime SET until = $1 WHERE since = (SELECT max(since) FROM uptime)"
    await server.site.pool.execute(lengthen, moment(clock.now))


async def extensions(server, table):
    listed = (await server.get(f"{table.path}/extensions"))["extensions"]
    return [(each["by"], each["deadline"]) for each in listed]


async def test_servers_that_return_give_the_time_back_once_and_then_call_time(forgiving, start_server, clock):
    table = await start_game(forgiving)
    await stay_up(forgiving, clock, HOUR)
    clock.advance(49 * HOUR)
    servers = await asyncio.gather(*(start_server(forgive_outages=MINUTE) for _ in range(2)))
    await asyncio.gather(*(server.site.sweep() for server in servers))
    [given] = (await forgiving.get(f"{table.path}/extensions"))["extensions"]
    assert (given["by"], given["deadline"]) == ("operator", hour(97))
    assert given["reason"]["text"] == (
        "The server had an outage from 2026-03-01 11:00:00 to 2026-03-03 12:00:00 UTC. "
        "That time is given back."
    )

    await asyncio.gather(*(server.stop() for server in servers))
    await stay_up(forgiving, clock, 47 * HOUR + 1)
    await forgiving.site.sweep()
    assert (await table.view())["result"]["reason"] == "timeout"
    assert await extensions(forgiving, table) == [("operator", hour(97))]
    assert (await dispute(table, "record"))[1]["evidence"]["verdict"]["sound"]


@pytest.mark.parametrize(
    ("by_mover", "action", "refusal"),
    [
        (True, {"type": "pass", "turn": 1}, (200, None)),
        (True, {"type": "place", "turn": 1, "at": "H8", "word": "QQ"}, (422, "not_a_letter")),
        (False, {"type": "pass", "turn": 1}, (409, "not_your_turn")),
        (False, {"type": "surrender"}, (200, None)),
    ],
)
async def test_an_action_that_comes_before_the_sweep_is_in_time(forgiving, clock, by_mover, action, refusal):
    table = await start_game(forgiving)
    mover, other = await table.movers()
    clock.advance(49 * HOUR)
    assert (await table.send(mover if by_mover else other, action)).refusal == refusal
    assert await extensions(forgiving, table) == [("operator", hour(97))]
    # Nothing else has noted the return, and the outage must not grow.
    assert await outages(forgiving.site.pool, later(clock.now, 1)) == [Outage(START, hour(49))]


@pytest.mark.parametrize(("seconds", "given"), [(59.999, []), (60, [later(hour(48), 60)])])
async def test_only_an_outage_that_is_long_enough_counts(forgiving, clock, seconds, given):
    table = await start_game(forgiving)
    mover, _ = await table.movers()
    clock.advance(seconds)
    await stay_up(forgiving, clock, 48 * HOUR - seconds)
    answer = await table.send(mover, {"type": "pass", "turn": 1})
    assert answer.refusal == ((200, None) if given else (409, "too_late"))
    assert [deadline for _, deadline in await extensions(forgiving, table)] == given


async def test_a_crash_loop_decides_no_game(forgiving, clock):
    table = await start_game(forgiving, move_seconds=300)
    for _ in range(7):
        clock.advance(50)
        await note_up(forgiving.site.pool, clock.now)
    await forgiving.site.sweep()
    assert await extensions(forgiving, table) == [("operator", later(START, 650))]


async def test_a_deadline_that_is_near_at_the_return_moves_at_once_and_only_once(forgiving, clock):
    near = await start_game(forgiving, move_seconds=50 * HOUR)
    far = await start_game(forgiving, players=near.players, move_seconds=99 * HOUR)
    clock.advance(49 * HOUR)
    await note_up(forgiving.site.pool, clock.now)
    begun_since = await start_game(forgiving, players=near.players)
    await asyncio.gather(forgiving.site.sweep.look_ahead(), forgiving.site.sweep.look_ahead())
    given = [await extensions(forgiving, table) for table in (near, far, begun_since)]
    assert given == [[("operator", hour(99))], [], []]

    await stay_up(forgiving, clock, 50 * HOUR + 1)
    await forgiving.site.sweep()
    assert (await near.view())["result"]["reason"] == "timeout"
    assert await extensions(forgiving, far) == [("operator", hour(148))]


async def test_time_given_by_hand_is_not_given_again(forgiving, clock):
    enough = await start_game(forgiving)
    await extend_all(forgiving.site, 2 * HOUR, "Maintenance")
    short = await start_game(forgiving, players=enough.players)
    await extend_all(forgiving.site, HOUR, "Maintenance")
    clock.advance(3 * HOUR)
    await stay_up(forgiving, clock, 46 * HOUR + 1)
    await forgiving.site.sweep()
    assert await extensions(forgiving, short) == [("operator", hour(49)), ("operator", hour(51))]
    await stay_up(forgiving, clock, 2 * HOUR)
    await forgiving.site.sweep()
    assert await extensions(forgiving, enough) == [("operator", hour(50)), ("operator", hour(51))]
    assert [(await table.view())["status"] for table in (short, enough)] == ["ended", "ended"]


async def test_the_age_of_a_restored_backup_is_given_back(
    forgiving, start_server, clock, cluster_url, database_url, key_file, tmp_path
):
    table = await start_game(forgiving)
    await stay_up(forgiving, clock, HOUR)
    await back_up(database_url, key_file, tmp_path / "backup")
    clock.advance(3 * DAY)
    async with fresh_database(cluster_url) as url:
        with open_backup(tmp_path / "backup") as backup:
            await restore(url, key_file, backup)
        restored = await start_server(database_url=url, forgive_outages=MINUTE)
        await restored.site.sweep()
        assert await extensions(restored, table) == [("operator", hour(120))]
        await restored.stop()


async def test_a_game_that_waits_for_players_expires_all_the_same(forgiving, clock):
    game = (await (await forgiving.sign_up("Ana")).post("/games", {"ruleset": "vortludo"}))["id"]
    clock.advance(8 * DAY)
    await forgiving.site.sweep()
    assert (await forgiving.get(f"/games/{game}"))["status"] == "cancelled"


async def test_a_note_from_a_clock_that_was_ahead_makes_no_outage(server, clock):
    async def first_note():
        return await server.site.pool.fetchval("SELECT min(since) FROM uptime")

    assert instant(await eventually(first_note)) == START
    await note_up(server.site.pool, hour(240))
    assert await outages(server.site.pool, later(START, 1)) == []
