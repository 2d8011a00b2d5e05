"""An arbiter opens a case, or rules on several games of one player together."""

import pytest

from events.instant import DAY
from tests.support.api import start_game
from tests.support.disputes import appoint, dispute, surrendered
from tests.support.records import verdict_on


def open_case(arbiter, table, seat=1, **more):
    body = {"player": table.players[seat].name, "reason": "Too good to be true.", **more}
    return arbiter.send("POST", f"{table.path}/cases", body)


def together(arbiter, player, effect, *games):
    body = {"games": games, "effect": effect, "reason": "Used a word finder."}
    return arbiter.send("POST", f"/players/{player.name}/rulings", body)


async def ranks(table):
    return (await table.view())["result"]["ranks"]


async def test_a_case_has_no_time_limit_and_is_heard_like_a_dispute(server, clock):
    arbiter, table = await appoint(server, "Arbiter"), await surrendered(server)
    clock.advance(400 * DAY)
    listed = [await each.get(f"{table.path}/disputes") for each in (arbiter, table.players[0], server)]
    assert listed == [{"disputes": [], "may_open_case": True}, {"disputes": []}, {"disputes": []}]
    case = (await open_case(arbiter, table)).ok()
    assert (case["status"], case["kind"], case["seat"], case["statements"]) == ("open", "conduct", 1, [])
    assert (await open_case(arbiter, table)).refusal == (409, "case_already_open")
    path = f"{table.path}/disputes/1"
    public = await server.get(path)
    assert (public["opened_by"]["name"], public["reason"]["text"]) == ("Arbiter", "Too good to be true.")
    assert (await table.players[1].send("POST", f"{path}/withdraw")).refusal == (409, "nothing_to_withdraw")
    await table.players[1].post(f"{path}/statements", {"statement": "I am just good."})
    [queued] = (await arbiter.get("/disputes"))["disputes"]
    assert (queued["status"], queued["opened_by"]["id"], queued["may_rule"]) == ("open", arbiter.id, True)
    await arbiter.post(f"{path}/ruling", {"outcome": "void", "reason": "No.", "seen": 11})
    assert await ranks(table) == []
    assert verdict_on(await server.get(f"{table.path}/record"), keys=[]).sound


async def test_a_case_leaves_a_player_their_own_dispute(server):
    arbiter, table = await appoint(server, "Arbiter"), await surrendered(server)
    (await open_case(arbiter, table)).ok()
    assert (await table.players[1].get(f"{table.path}/disputes"))["may_open"]
    assert (await dispute(table, seat=1))[1]["id"] == 2


async def test_a_ruling_on_several_games_answers_the_arbiter_s_waiting_case(server):
    arbiter, table = await appoint(server, "Arbiter"), await surrendered(server)
    (await open_case(arbiter, table)).ok()
    await dispute(table)
    [ruled] = (await together(arbiter, table.players[1], "void", {"id": table.id})).ok()["ruled"]
    assert (ruled["dispute"], await ranks(table)) == (1, [])
    assert [each["id"] for each in (await arbiter.get("/disputes"))["disputes"]] == [2]


async def test_a_case_that_cannot_be_opened_stores_nothing(server):
    arbiter, table = await appoint(server, "Arbiter"), await surrendered(server)
    running = await start_game(server, players=table.players)
    own = await surrendered(server, players=[arbiter, table.players[1]])
    assert [
        (await open_case(arbiter, running)).refusal,
        (await open_case(arbiter, own)).refusal,
        (await open_case(arbiter, table, player="Arbiter")).refusal,
        (await open_case(arbiter, table, seq=10)).refusal,
        (await open_case(arbiter, table, kind="signature")).refusal,
    ] == [
        (409, "not_ended"),
        (403, "arbiter_played"),
        (422, "not_their_game"),
        (422, "out_of_range"),
        (422, "not_in_format"),
    ]
    assert await server.site.pool.fetchval("SELECT count(*) FROM texts") == 0


async def test_games_are_ruled_on_together_once_and_can_be_restored(server):
    arbiter, won = await appoint(server, "Arbiter"), await surrendered(server)
    honest, cheat = won.players
    lost = await surrendered(server, players=[cheat, honest])
    three = await start_game(server, "triwordz", players=[honest, await server.sign_up("Third"), cheat])
    await three.surrender(0)
    await three.surrender(1)
    tables = [won, lost, three]
    games = [{"id": table.id, "seen": (await table.view())["seq"]} for table in tables]

    done = (await together(arbiter, cheat, "forfeit", *games, games[0])).ok()
    assert ({each["game"] for each in done["ruled"]}, done["unchanged"]) == ({won.id, three.id}, [lost.id])
    assert [await ranks(table) for table in tables] == [[1, 2], [2, 1], [2, 1, 3]]
    again = (await together(arbiter, cheat, "forfeit", *games)).ok()
    assert again == {"ruled": [], "unchanged": [table.id for table in tables], "overtaken": []}
    [case] = (await honest.get(f"{won.path}/disputes"))["disputes"]
    assert (case["status"], case["rulings"][0]["reason"]["text"]) == ("ruled", "Used a word finder.")
    assert (case["may_appeal"], (await arbiter.get("/disputes"))["disputes"]) == (True, [])

    ids = [{"id": table.id} for table in tables]
    (await together(arbiter, cheat, "void", *ids)).ok()
    assert [await ranks(table) for table in tables] == [[], [], []]
    (await together(arbiter, cheat, "restore", *ids)).ok()
    assert [await ranks(table) for table in tables] == [[2, 1], [2, 1], [3, 2, 1]]
    assert (await together(arbiter, cheat, "void", ids[0])).json["facts"]["cause"] == "too_many_cases"
    assert verdict_on(await server.get(f"{three.path}/record"), keys=[]).sound


@pytest.mark.parametrize(
    "cause", ["not_found", "not_their_game", "not_ended", "arbiter_played", "stale_ruling"]
)
async def test_one_unfit_game_stops_them_all(server, cause):
    arbiter, fit = await appoint(server, "Arbiter"), await surrendered(server)
    honest, cheat = fit.players
    players = {"not_their_game": [honest, arbiter], "arbiter_played": [cheat, arbiter]}.get(
        cause, fit.players
    )
    unfit = await (start_game if cause == "not_ended" else surrendered)(server, players=players)
    named = {"id": "nothing" if cause == "not_found" else unfit.id, "seen": 8}
    answer = await together(arbiter, cheat, "void", {"id": fit.id}, named)
    assert answer.refusal == (409, "rulings_refused")
    assert (answer.json["facts"]["game"], answer.json["facts"]["cause"]) == (named["id"], cause)
    assert await ranks(fit) == [2, 1]
    assert await server.site.pool.fetchval("SELECT count(*) FROM texts") == 0
