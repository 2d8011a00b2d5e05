"""Who hears of each step of a dispute, and whom the notices name as the winner."""

from itertools import count

import pytest

from projections.follow import rebuild
from projections.models import notices
from tests.released.test_stored import HERE, load_dump
from tests.support.disputes import appoint, dispute
from tests.support.mail import ANA, PUBLIC_URL, post_office
from tests.support.postgres import execute, fresh_database
from tests.support.results import beat, overrule

RULED = "An arbiter has ruled on your game of Vortludo against Bo"


async def inbox(player):
    return (await player.get("/me/notices?kinds=all"))["notices"]


async def news(*readers):
    """The kinds that each has been told of since the last look, by name."""
    found = {}
    for reader in readers:
        if unread := [notice["kind"] for notice in await inbox(reader) if not notice["read"]]:
            found[reader.name] = " ".join(unread)
            await reader.post("/me/notices/read?kinds=all")
    return found


async def rebuilds_the_same(site):
    stored = "SELECT * FROM notices ORDER BY player, id"
    await site.follower.settle()
    async with site.pool.acquire() as connection:
        before = await connection.fetch(stored)
        await rebuild(connection, notices.MODEL, lambda done, total: None)
        return await connection.fetch(stored) == before


@pytest.fixture
async def people(server):
    players = [await server.sign_up(name) for name in ("Ana", "Bo")]
    return [*players, *[await appoint(server, name) for name in ("Uma", "Vera")]]


async def test_each_step_reaches_those_whom_it_concerns(server, people):
    ana, bo, uma, _ = people
    table = await beat(server, ana, bo)
    await news(*people)
    path, _ = await dispute(table, seat=1)
    assert await news(*people) == dict.fromkeys(["Ana", "Uma", "Vera"], "dispute_opened")

    numbers = count()

    async def say(player, **more):
        await player.post(f"{path}/statements", {"statement": f"Point {next(numbers)}", **more})
        return await news(*people)

    assert await say(ana) == {"Bo": "dispute_answered"}
    await bo.post(f"{path}/withdraw")
    assert await news(*people) == {"Ana": "dispute_withdrawn"}
    assert await say(bo) == dict.fromkeys(["Ana", "Uma", "Vera"], "dispute_opened")
    await uma.post(f"{path}/questions", {"question": "Which word?"})
    assert await news(*people) == dict.fromkeys(["Ana", "Bo"], "question_asked")
    assert await say(bo) == dict.fromkeys(["Ana", "Uma"], "dispute_answered")
    await overrule(table, uma, "stands")
    assert await news(*people) == dict.fromkeys(["Ana", "Bo"], "dispute_ruled")
    assert await say(ana, appeal=False) == {"Bo": "dispute_answered"}
    assert await say(bo) == dict.fromkeys(["Ana", "Vera"], "dispute_appealed")
    appeal = (await inbox(ana))[0]
    assert (appeal["text"], appeal["path"], appeal["dispute"]) == (
        "Bo has appealed against a ruling on a game of Vortludo.",
        f"/disputes/{table.id}/1",
        1,
    )
    released = [notice["kind"] for notice in (await ana.get("/me/notices"))["notices"]]
    assert released == ["dispute_ruled", "dispute_opened", "dispute_opened", "game_over"]
    assert await rebuilds_the_same(server.site)


async def test_an_arbiters_case_is_told_as_theirs_and_one_ruled_at_once_as_a_ruling(server, people):
    ana, bo, uma, _ = people
    first, second = await beat(server, ana, bo), await beat(server, ana, bo)
    await news(*people)
    await uma.post(f"{first.path}/cases", {"player": "Ana", "kind": "conduct", "reason": "Too good."})
    assert await news(*people) == dict.fromkeys(["Ana", "Bo"], "case_opened")
    assert (await inbox(ana))[0][
        "text"
    ] == "An arbiter has opened a case about your game of Vortludo against Bo."
    await ana.post(f"{first.path}/disputes/1/statements", {"statement": "I practised."})
    assert await news(*people) == dict.fromkeys(["Bo", "Uma"], "dispute_answered")
    games = [{"id": second.id, "seen": (await second.view())["seq"]}]
    await uma.post("/players/Ana/rulings", {"games": games, "effect": "void", "reason": "Cheated."})
    assert await news(*people) == dict.fromkeys(["Ana", "Bo"], "dispute_ruled")


async def test_every_notice_of_a_result_names_whoever_wins_now(server, people):
    ana, bo, uma, vera = people
    table = await beat(server, ana, bo)
    await overrule(table, uma, "changed", winners=[1])
    await overrule(table, vera, "stands")
    told = await inbox(ana)
    assert [(notice["text"], notice["present_text"]) for notice in told] == [
        (f"{RULED}. Present result: Ana wins.", f"{RULED}. Present result: Ana wins."),
        (f"{RULED}: the result is changed.", f"{RULED}. Result after a later ruling: Ana wins."),
        (
            "Your game of Vortludo against Bo is over: you won.",
            "Your game of Vortludo against Bo is over. Result after a later ruling: Ana wins.",
        ),
    ]
    assert [notice["path"] for notice in told] == [table.path] * 3
    assert [notice["page"] for notice in told] == [f"/disputes/{table.id}/1"] * 2 + [table.path]

    await dispute(table, seat=1)
    ruling = {"outcome": "changed", "winners": [0, 1], "reason": "So."}
    await vera.post(f"{table.path}/disputes/2/ruling", ruling)
    told = [notice for notice in await inbox(ana) if notice["result"]]
    assert told[0]["text"] == f"{RULED}. Present result: Ana and Bo share first place."
    assert [notice["result"]["ruled_since"] for notice in told] == [False, True, True, True]
    assert {tuple(each["name"] for each in notice["result"]["winners"]) for notice in told} == {("Ana", "Bo")}


async def test_mail_names_the_winner_at_the_time_of_sending_and_is_bounded(start_server):
    async with post_office() as office:
        await office.open()
        server = await start_server(**office.settings)
        ana, bo = await office.subscriber(server, "Ana", ANA), await server.sign_up("Bo")
        table = await beat(server, ana, bo)
        await overrule(table, await appoint(server, "Uma"), "void")
        mails = await office.collect(server)
        for number in range(6):
            await bo.post(f"{table.path}/disputes/1/statements", {"statement": f"{number}", "appeal": False})
        assert len(await office.collect(server)) == 5
    assert sorted(mail.get_content().splitlines()[2:5:2] for mail in mails) == [
        [
            "An arbiter has ruled on your game with Bo. Present result: the game is void.",
            f"{PUBLIC_URL}/disputes/{table.id}/1?from=mail",
        ],
        [
            "Your game with Bo is over. Result after a later ruling: the game is void.",
            f"{PUBLIC_URL}{table.path}?from=mail",
        ],
    ]


async def test_an_upgrade_leads_old_notices_to_their_disputes_and_adds_none(
    cluster_url, start_server, key_file
):
    async with fresh_database(cluster_url) as url:
        await load_dump(HERE / "format-1", url, key_file)
        before = await execute(url, "SELECT count(*) FROM notices")
        server = await start_server(database_url=url)
        assert await rebuilds_the_same(server.site)
        assert await execute(url, "SELECT count(*) FROM notices") == before
        assert await execute(url, """SELECT count(*) FROM notices WHERE notice LIKE '%"dispute":1%'""") == 4
        await server.stop()


async def test_a_second_ruling_from_before_the_upgrade_keeps_its_text(server, people):
    ana, bo, uma, vera = people
    await server.site.pool.execute("UPDATE notice_kinds SET since = 1000")
    table = await beat(server, ana, bo)
    await overrule(table, uma, "void")
    await overrule(table, vera, "stands")
    latest = (await inbox(ana))[0]
    assert latest["text"] == f"{RULED}: the result stands."
    assert latest["present_text"] == f"{RULED}. Present result: Ana wins."
