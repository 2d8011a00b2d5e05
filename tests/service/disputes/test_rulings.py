"""A ruling has the effect that its author meant, or none."""

import asyncio

import pytest

from tests.support.api import start_game
from tests.support.disputes import appoint, dispute, surrendered


def rule(arbiter, path, outcome, **more):
    return arbiter.send("POST", f"{path}/ruling", {"outcome": outcome, "reason": "Because.", **more})


async def seen(reader, path):
    return (await reader.get(path))["standing"]["seq"]


@pytest.mark.parametrize(
    ("earlier", "stored", "winners"),
    [
        ({"outcome": "stands"}, "stands", [1]),
        ({"outcome": "changed", "winners": [0]}, "changed", [0]),
        ({"outcome": "changed", "winners": [0, 1]}, "changed", [0, 1]),
        ({"outcome": "void"}, "void", []),
    ],
)
async def test_upholding_keeps_the_result_of_the_other_dispute(server, earlier, stored, winners):
    arbiter, table = await appoint(server, "Arbiter"), await surrendered(server)
    (first, _), (second, _) = await dispute(table), await dispute(table, seat=1)
    (await rule(arbiter, first, **earlier)).ok()
    upheld = (await rule(arbiter, second, "upheld", seen=await seen(arbiter, second))).ok()
    [ruling] = upheld["rulings"]
    assert (ruling["outcome"], ruling["changed"], ruling["counts"]) == (stored, False, True)
    assert (await table.view())["result"]["winners"] == winners
    overruled = await server.get(first)
    assert (overruled["rulings"][0]["changed"], overruled["rulings"][0]["counts"]) == (winners != [1], False)
    assert (overruled["standing"]["winners"], overruled["standing"]["own_winners"]) == (winners, [1])


async def test_of_two_arbiters_who_saw_the_same_only_one_rules(server):
    arbiters, table = [await appoint(server, name) for name in "AB"], await surrendered(server)
    path, _ = await dispute(table)
    answers = await asyncio.gather(*(rule(each, path, "void", seen=11) for each in arbiters))
    assert sorted(answer.refusal for answer in answers) == [(201, None), (409, "stale_ruling")]
    assert len((await server.get(path))["rulings"]) == 1
    assert await server.site.pool.fetchval("SELECT count(*) FROM texts") == 2
    [first] = [each for each, answer in zip(arbiters, answers, strict=True) if answer.status == 201]
    assert (await rule(first, path, "void", seen=11)).refusal == (409, "already_ruled")


async def test_any_later_event_of_the_game_makes_a_ruling_stale(server):
    arbiter, table = await appoint(server, "Arbiter"), await surrendered(server)
    path, _ = await dispute(table)
    await dispute(table, seat=1)
    for wrong in (11, 14, 0, -1, 2**70):
        assert (await rule(arbiter, path, "void", seen=wrong)).refusal == (409, "stale_ruling")
    assert (await rule(arbiter, path, "void", seen=13)).status == 201


async def test_a_change_to_the_present_result_is_refused_only_with_seen(server):
    first, second = [await appoint(server, name) for name in "AB"]
    table = await surrendered(server)
    path, _ = await dispute(table)
    for same in ({"winners": [1]}, {"ranks": [2, 1]}):
        assert (await rule(first, path, "changed", seen=11, **same)).refusal == (422, "nothing_changed")
    assert (await rule(first, path, "upheld", winners=[0])).refusal == (422, "bad_ruling")
    (await rule(first, path, "void", seen=11)).ok()
    assert (await rule(second, path, "void", seen=12)).refusal == (422, "nothing_changed")
    assert (await rule(second, path, "void")).status == 201


async def test_a_new_order_of_the_losers_is_a_change(server):
    arbiter, table = await appoint(server, "Arbiter"), await start_game(server, "triwordz", seats=3)
    await table.surrender(0)
    await table.surrender(1)
    path, _ = await dispute(table)
    ruled = (await rule(arbiter, path, "changed", ranks=[2, 3, 1], seen=await seen(arbiter, path))).ok()
    assert (ruled["standing"]["own_ranks"], ruled["standing"]["ranks"]) == ([3, 2, 1], [2, 3, 1])
    second = await appoint(server, "Second")
    # The winner is the same, and so the others' new order would be too.
    same = await rule(second, path, "changed", winners=[2], seen=ruled["standing"]["seq"])
    assert same.refusal == (422, "nothing_changed")
