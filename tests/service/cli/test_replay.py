import asyncio
import json

from click.testing import CliRunner

from service.cli.main import vortejo
from tests.support.api import start_game


async def replay(*arguments, record=None):
    given = ("-", *arguments) if record else arguments
    result = await asyncio.to_thread(
        CliRunner().invoke,
        vortejo,
        ["replay", *map(str, given)],
        input=json.dumps(record),
        env={"COLUMNS": "80", "FORCE_COLOR": None},
    )
    return result.exit_code, result.output


async def test_a_finished_game_shows_working_racks_bonuses_and_result(server):
    table = await start_game(server, players=[await server.sign_up(name) for name in ("Ĉiĉo", "[red]Bo :x:")])
    await table.play(2)
    view = (await table.surrender(0))["game"]
    status, drawn = await replay(f"{server.url}{table.path}")
    assert status == 0
    for turn in (await server.get(f"{table.path}/turns"))["turns"]:
        for word in turn["play"]["words"] if turn["play"] else ():
            assert f"{word['word']}  {word['working']} = {word['score']}" in drawn
    for seat in view["seats"]:
        assert "  ".join(tile["letter"] for tile in seat["rack"]) in drawn
    assert "3l letter ×3   2w word ×2" in drawn
    assert "Ĉiĉo surrenders" in drawn
    assert "[red]Bo :x: wins." in drawn
    assert "\x1b" not in drawn
    assert max(map(len, drawn.splitlines())) <= 80


async def test_a_game_in_progress_is_drawn_at_every_event_with_only_the_known_rack(server):
    table = await start_game(server, "triwordz", seats=3)
    await table.play(2)
    record = await table.players[1].get(f"{table.path}/record")
    record["names"][table.players[0].id] = "\x1b[2J\u202e" + "x" * 1000
    for seq in range(1, len(record["events"]) + 1):
        status, drawn = await replay("--seq", seq, record=record)
        assert (status, f"After event {seq} of" in drawn) == (0, True)
        assert "\x1b" not in drawn
        assert "\u202e" not in drawn
        assert max(map(len, drawn.splitlines())) <= 80
    assert drawn.count("2 unseen") == 2
    assert sum(map(drawn.count, "▲▼◆")) == 2


async def test_a_damaged_record_is_not_drawn(server):
    table = await start_game(server)
    await table.surrender(0)
    record = await server.get(f"{table.path}/record")
    events = record["events"]
    no_seats = json.loads(json.dumps(events[0]))
    no_seats["event"]["data"]["seats"] = 10**9
    for damaged in ([], [{}], events[1:], events[:-1], events[:3] + events[4:], [no_seats, *events[1:]]):
        status, message = await replay(record={**record, "events": damaged})
        assert (status, message.count("\n")) == (2, 1), message
    assert (await replay("--seq", 3, record={**record, "events": events[:3] + events[4:]}))[0] == 0
    status, message = await replay("--seq", 99, record=record)
    assert (status, f"last event is {len(events)}" in message) == (2, True)
