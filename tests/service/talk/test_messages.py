"""Messages between a game's players: who reads them, who is told, and what becomes of them."""

import asyncio
import json

import pytest
from msgspec.structs import replace

from events.instant import DAY
from service.backup.archive import open_backup
from service.backup.restore import restore
from service.backup.save import back_up
from service.talk import writing
from service.talk.feature import Talk
from tests.support.api import PASSWORD, Table, start_game
from tests.support.disputes import appoint
from tests.support.feeds import feed_of
from tests.support.moderation import act, appoint_moderator, everything_stored
from tests.support.postgres import fresh_database
from tests.support.talk import send, talk_notices, talk_path, texts, unread, write


async def talk_news(feed):
    while (line := json.loads(await asyncio.wait_for(feed.content.readline(), 30)))["type"] != "talk":
        pass
    return line


async def test_players_of_either_format_talk_to_the_end_and_after_and_nobody_else_reads_it(server, people):
    ana, bo, stranger = people
    outsiders = [stranger, await appoint(server, "Arbiter"), await appoint_moderator(server, "Mira")]
    for format_ in 1, 2:
        table = await start_game(server, players=[ana, bo], format=format_)
        before = await table.view()
        said = (await send(ana, table, "  Saluton,\r\nsekreto! ")).ok()
        assert (said["author"]["name"], said["text"]) == ("Ana", "Saluton,\nsekreto!")
        assert await table.view() == before
        await table.surrender(0)
        await write(bo, table, "Good game")
        assert await texts(ana, table) == await texts(bo, table) == ["Saluton,\nsekreto!", "Good game"]

        for outsider in outsiders:
            assert (await outsider.send("GET", talk_path(table))).refusal == (403, "not_seated")
            assert (await send(outsider, table, "Me too")).refusal == (403, "not_seated")
        for part in "", "/events", "/record", "/record.gcg", "/turns":
            assert "sekreto" not in str(await ana.get(table.path + part))


async def test_there_is_no_talk_before_the_start_or_with_the_servers_bots(server, people):
    ana = people[0]
    waiting = Table((await ana.post("/games", {"ruleset": "vortludo"}))["id"], [ana])
    against_bot = Table((await ana.post("/games", {"ruleset": "vortludo", "bots": [1]}))["id"], [ana])
    for table in waiting, against_bot:
        await ana.post(f"{table.path}/join")
    assert (await send(ana, waiting, "Anyone?")).refusal == (409, "not_started")
    await ana.post(f"{waiting.path}/cancel")
    assert (await send(ana, waiting, "Anyone?")).refusal == (409, "game_over")
    assert (await send(ana, against_bot, "Beep")).refusal == (403, "nobody_to_read")
    assert [(await ana.get(talk_path(it)))["barred"] for it in (waiting, against_bot)] == [
        "no_writer",
        "alone",
    ]


async def test_one_notice_stands_for_all_that_is_unread_and_holds_none_of_it(people, table):
    ana, bo, _ = people
    first, second = [await write(ana, table, text) for text in ("Unua", "Dua")]
    [notice] = await talk_notices(bo)
    assert notice["text"] == "There is a new message in your game of Vortludo against Ana."
    assert (notice["page"], await unread(bo, table), await unread(ana, table)) == (table.path, 2, 0)
    assert await talk_notices(ana) == []
    assert "message" not in [each["kind"] for each in (await bo.get("/me/notices"))["notices"]]

    await bo.post(f"{talk_path(table)}/read", {"through": first})
    assert (await unread(bo, table), await talk_notices(bo)) == (1, [notice])
    for through in 2**61, first:  # Neither is a later message read in advance, nor an earlier one unread.
        await bo.post(f"{talk_path(table)}/read", {"through": through})
    assert (await unread(bo, table), await talk_notices(bo)) == (0, [])

    assert await write(ana, table, "Tria") > second
    await bo.post("/me/notices/read?kinds=all")
    await write(ana, table, "Kvara")
    assert [each["read"] for each in await talk_notices(bo)] == [False]
    page = await bo.get(f"{talk_path(table)}?limit=3")
    rest = await bo.get(f"{talk_path(table)}?limit=3&after={page['next']}")
    assert [each["text"] for each in page["messages"] + rest["messages"]] == ["Kvara", "Tria", "Dua", "Unua"]
    assert (page["unread"], rest["next"]) == (2, None)


async def test_each_change_reaches_every_device_on_any_server_and_a_new_feed_begins_with_the_unread(
    start_server, people, table
):
    ana, bo, _ = people
    elsewhere = await start_server()

    def line(count):
        return {"type": "talk", "talk": {"place": "game", "id": table.id, "unread": count}}

    first = await write(ana, table, "While you were away")
    async with feed_of(bo.on(elsewhere)) as feed, feed_of(ana.on(elsewhere)) as own:
        assert await talk_news(feed) == line(1)
        while b"keep-alive" not in await own.content.readline():
            pass
        second = await write(ana, table, "Still there?")
        assert (await talk_news(feed), await talk_news(own)) == (line(2), line(0))
        (await ana.send("DELETE", f"/messages/{second}")).ok()
        assert await talk_news(feed) == line(1)
        await bo.post(f"{talk_path(table)}/read", {"through": first})
        assert await talk_news(feed) == line(0)


async def test_a_block_a_moderators_mute_and_an_erased_account_reach_the_feed_when_all_is_read(
    server, people
):
    ana, pest, mira = people[0], await server.sign_up("Pest"), await appoint_moderator(server, "Mira")
    table = await start_game(server, players=[ana, pest])
    await ana.post(f"{talk_path(table)}/read", {"through": await write(pest, table, "Insult")})
    async with feed_of(ana) as feed:
        while b"keep-alive" not in await feed.content.readline():
            pass
        for change in (
            lambda: ana.send("POST", f"/me/blocks/{pest.id}"),
            lambda: ana.send("DELETE", f"/me/blocks/{pest.id}"),
            lambda: act(mira, "mute", ana.id),
            lambda: act(mira, "unmute", ana.id),
            lambda: pest.send("POST", "/me/erase", {"password": PASSWORD}),
        ):
            (await change()).ok()
            assert (await talk_news(feed))["talk"] == {"place": "game", "id": table.id, "unread": 0}
    assert await texts(ana, table) == []


async def test_a_retry_is_stored_once_and_does_not_bring_an_erased_message_back(server, clock, people, table):
    ana, bo, _ = people
    tries = await asyncio.gather(*(send(ana, table, "Oops", "key") for _ in range(3)))
    [message] = {each.ok()["id"] for each in tries}
    assert (await send(ana, table, "Other", "key")).refusal == (422, "idempotency_key_reused")
    assert (await bo.send("DELETE", f"/messages/{message}")).refusal == (404, "not_found")
    assert (await texts(bo, table), len(await talk_notices(bo))) == (["Oops"], 1)

    for _ in range(2):
        (await ana.send("DELETE", f"/messages/{message}")).ok()
    await server.app[Talk].forget_erased()
    assert (await send(ana, table, "Oops", "key")).ok()["text"] is None
    assert (await texts(bo, table), await talk_notices(bo)) == ([], [])
    assert "Oops" not in await everything_stored(server)

    (await send(bo, table, "A key is its sender's own", "key")).ok()
    clock.advance(DAY + 1)
    await server.app[Talk].forget_erased()
    assert await server.site.pool.fetchval("SELECT array_agg(author) FROM messages") == [bo.id]


async def test_text_is_kept_as_it_was_typed_or_refused_whole(people, table):
    ana, bo, _ = people
    kept = ["<img src=x> {people} %s '); --", "\u202eolleh \u05e9", "e" + "\u0301" * 30, "\U0001f600" * 500]
    for text in kept:
        await write(ana, table, text)
    for text in " \n", "\u200b\u202e", "x" * 501, "a\x1b[2J", "e" + "\u0301" * 31:
        assert (await send(ana, table, text)).refusal == (422, "bad_text"), ascii(text)
    for text in "a\0b", "\ud800":
        assert (await send(ana, table, text)).refusal == (400, "bad_body")
    assert await texts(bo, table) == kept


async def test_the_number_of_messages_is_limited_and_erasing_makes_no_room_at_once(
    server, people, table, monkeypatch
):
    ana, bo, _ = people
    monkeypatch.setattr(writing, "IN_ONE_PLACE", replace(writing.IN_ONE_PLACE, most=2))
    monkeypatch.setattr(writing, "IN_ALL", replace(writing.IN_ALL, most=3))
    other = await start_game(server, players=[ana, bo])
    for where, most in (table, 2), (other, 1):
        for _ in range(most):
            await ana.send("DELETE", f"/messages/{await write(ana, where, 'Hi')}")
        assert (await send(ana, where, "Hi")).refusal == (429, "too_many")
    assert [(await send(ana, table, "Hi")).json["facts"]["most"], await texts(bo, table)] == [2, []]
    await write(bo, table, "There is room for me")


async def test_messages_are_exported_by_their_author_and_go_with_the_account(server, people):
    ana, bo = await server.sign_up("Leaver"), people[1]
    table = await start_game(server, players=[ana, bo])
    await write(bo, table, "Saluton")
    message = await write(ana, table, "Adiaŭ")
    await ana.post(f"{talk_path(table)}/mute")
    export = await ana.get("/me/export")
    place = {"place": "game", "stream": table.id}
    assert export["messages"] == [
        {"id": message, "at": "2026-03-01T10:00:00.000Z", **place, "text": "Adiaŭ", "removed": False}
    ]
    assert export["conversations"] == [{**place, "read_to": 0, "muted": True}]

    await ana.post("/me/erase", {"password": PASSWORD})
    assert (await texts(bo, table), await talk_notices(bo)) == (["Saluton"], [])
    assert "Adiaŭ" not in await everything_stored(server)
    assert (await send(bo, table, "Hello?")).refusal == (403, "nobody_to_read")


@pytest.mark.slow
async def test_a_restored_server_goes_on_with_the_conversation(
    start_server, cluster_url, database_url, key_file, tmp_path, people, table
):
    ana, bo, _ = people
    await bo.post(f"{talk_path(table)}/read", {"through": await write(ana, table, "Read")})
    await write(ana, table, "Unread")
    await back_up(database_url, key_file, tmp_path / "backup.zip")
    async with fresh_database(cluster_url) as url:
        with open_backup(tmp_path / "backup.zip") as backup:
            await restore(url, key_file, backup)
        restored = await start_server(database_url=url)
        await write(ana.on(restored), table, "New")
        bo = bo.on(restored)
        assert await texts(bo, table) == ["Read", "Unread", "New"]
        assert (await unread(bo, table), len(await talk_notices(bo))) == (2, 1)
        await restored.stop()
