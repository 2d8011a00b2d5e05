"""What lists, ratings and standings say of games that an arbiter has ruled on."""

import json

from tests.support.commands import run_beside
from tests.support.disputes import appoint, dispute
from tests.support.results import beat, overrule
from tests.support.servers import START
from tests.support.tournaments import members


async def test_a_game_keeps_its_date_and_names_its_present_winner(server, clock, tmp_path):
    table = await beat(server, *await members(server, "Ana", "Boris"))
    clock.advance(3600)
    await dispute(table, seat=1)
    [listed] = (await server.get("/games"))["games"]
    assert (listed["ended_at"], listed["updated_at"]) == (START, clock.now)
    clock.advance(3600)
    await overrule(table, await appoint(server, "Arbiter"), "changed", winners=[1])
    [listed] = (await server.get("/games"))["games"]
    assert (listed["ended_at"], listed["result"]["winners"]) == (START, [1])
    (record := tmp_path / "game.json").write_text(json.dumps(await server.get(f"{table.path}/record")))
    ending = (await run_beside("replay", record)).output
    assert "Boris wins." in ending
    assert "  out" not in ending
