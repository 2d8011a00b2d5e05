import pytest

from events.instant import MINUTE
from games.commands import Surrender
from service.analysis import Analyst
from service.fair_play import kept
from service.fair_play.feature import FairPlay
from tests.support.api import PASSWORD, eventually, start_game
from tests.support.damage import GARBLED, damage
from tests.support.disputes import appoint, surrendered
from tests.support.tournaments import members

NONE = {"waiting": 0, "failed": 0}


async def counted(arbiter, player):
    async def evidence():
        found = await arbiter.get(f"/players/{player.name}/fair-play")
        return not found["uncounted"]["waiting"] + found["uncounted_others"]["waiting"] and found

    return await eventually(evidence, 180)


async def test_only_an_arbiter_may_ask_and_only_about_another_person(server):
    ana, arbiter = await server.sign_up("Ana"), await appoint(server, "Judge")

    async def refusal(asker, name):
        return (await asker.send("GET", f"/players/{name}/fair-play")).refusal

    assert (await refusal(server, "Ana"))[0] == 401
    assert await refusal(ana, "Ana") == await refusal(ana, "nobody") == (403, "not_arbiter")
    assert await refusal(arbiter, "JUDGE") == await refusal(arbiter, arbiter.id) == (403, "own_figures")
    assert await refusal(arbiter, "nobody") == await refusal(arbiter, "a%00b") == (404, "not_found")
    player = {"id": ana.id, "name": "Ana"}
    nothing = {"player": player, "rulesets": [], "uncounted": NONE, "uncounted_others": NONE}
    assert await arbiter.get("/players/ana/fair-play") == nothing


async def test_finished_games_are_counted_once_an_arbiter_asks_and_go_with_the_account(server):
    ben, (ana, cat) = await server.sign_up("Ben"), await members(server, "Ana", "Cat")
    arbiter, counter = await appoint(server, "Judge"), server.app[FairPlay].counter
    table = await start_game(server, players=[ana, ben])
    await table.play(4)
    await table.surrender(1)
    await surrendered(server, players=[ben, cat])  # With no turn, it is counted but adds nothing.
    await (await start_game(server, players=[ana, cat])).play(2)  # It goes on, and so must not count.
    await server.site.follower.settle()
    await counter.count_some()
    assert (await ana.get("/me/export"))["fair_play"] == []

    first = await arbiter.get("/players/Ana/fair-play")
    assert first["rulesets"] == []
    assert first["uncounted"] == first["uncounted_others"] == {"waiting": 1, "failed": 0}
    [found] = (await counted(arbiter, ana))["rulesets"]
    assert (found["ruleset"], found["dictionary"], found["player"]["games"]) == ("vortludo", "eo", 1)
    assert (found["other_players"], found["others"]["games"], len(found["bots"])) == (1, 1, 5)
    plays = [turn["play"] for turn in (await ana.get(f"{table.path}/turns"))["turns"] if turn["seat"] == 0]
    [own] = (await ana.get("/me/export"))["fair_play"]
    assert own["tally"]["words"] == sum(map(bool, plays))
    assert own["tally"]["hits"] == sum(len(play["bonuses"]) for play in plays if play)
    assert not server.app[Analyst].workers.running
    await eventually(lambda: counter.workers.is_empty)

    await server.site.pool.execute("UPDATE players SET automated = true WHERE id = $1", cat.id)
    assert (await counted(arbiter, ana))["rulesets"][0]["other_players"] == 1
    await ben.post("/me/erase", {"password": PASSWORD})
    assert (await counted(arbiter, ana))["rulesets"][0]["other_players"] == 0
    assert not await server.site.pool.fetch("SELECT FROM fair_play WHERE player = $1", ben.id)


async def test_the_games_of_the_player_in_question_come_first(server):
    ana, ben, cat = await members(server, "Ana", "Ben", "Cat")
    games = [(await surrendered(server, players=[first, ben])).id for first in (cat, cat, ana, cat, cat)]
    await server.site.follower.settle()
    assert await kept.next_to_count(server.site.pool, [ana.id], [], 1) == [games[2]]
    assert await kept.next_to_count(server.site.pool, [ana.id], games[1:], 50) == games[:1]


async def test_a_damaged_game_is_reported_as_left_out_and_tried_again_later(server, clock):
    table, arbiter = await surrendered(server), await appoint(server, "Judge")
    await server.site.follower.settle()
    await damage(server.site.pool, table.id, 2, GARBLED)
    found = await counted(arbiter, table.players[0])
    assert (found["rulesets"], found["uncounted"]) == ([], {"waiting": 0, "failed": 1})
    clock.advance(11 * MINUTE)
    assert server.app[FairPlay].counter.failed() == []


@pytest.mark.slow
async def test_two_servers_count_every_ruleset_as_the_analysis_does(start_server):
    first, second = await start_server(), await start_server()
    ana, ben = await members(first, "Ana", "Ben")
    arbiter, best = await appoint(first, "Judge"), {}
    for ruleset in ("vortludo", "classic", "triwordz"):
        table = await start_game(first, ruleset, players=[ana, ben])
        await table.play(12)
        await table.surrender(1)
        turns = [turn for turn in (await ana.get(f"{table.path}/analysis"))["turns"] if turn["seat"] == 0]
        turns = [turn for turn in turns if any(play["visible_score"] for play in turn["best_visible"])]
        if turns:  # A game in which no play could score is left out.
            best[ruleset] = sum(not turn["visible_missed"] for turn in turns), len(turns)
    await arbiter.on(second).get("/players/Ana/fair-play")
    found = {each["ruleset"]: each["player"] for each in (await counted(arbiter, ana))["rulesets"]}
    shares = {ruleset: figures["best_play"] for ruleset, figures in found.items()}
    assert {ruleset: (share["count"], share["of"]) for ruleset, share in shares.items()} == best
    assert [ruleset for ruleset, figures in found.items() if figures["hidden_bonuses"]] == ["vortludo"]


async def test_a_game_among_bots_does_not_wait_for_ever_in_its_creator_s_figures(server):
    ana, arbiter = await server.sign_up("Ana"), await appoint(server, "Judge")
    game = (await ana.post("/games", {"ruleset": "triwordz", "bots": [1, 1]}))["id"]
    await server.site.referee.submit(game, lambda state, at: Surrender(0))
    assert (await counted(arbiter, ana))["rulesets"] == []
