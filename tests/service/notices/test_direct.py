"""Notices that no event causes."""

import pytest

from projections.reports import Subject
from service.accounts.players import set_suspended
from service.backup.archive import open_backup
from service.backup.restore import restore
from service.backup.save import back_up
from service.notices.direct import tell_of_moderation, tell_of_question, tell_of_report
from tests.support.api import PASSWORD, Api
from tests.support.commands import run_beside
from tests.support.mail import ANA, invite, post_office, subjects
from tests.support.postgres import fresh_database


async def inbox(player, query=""):
    return await player.get(f"/me/notices?kinds=all{query}")


def tell(server, player, act, reason="So.", name=None):
    return tell_of_moderation(server.site.pool, server.site.clock(), player.id, act, reason, name)


async def test_they_are_worded_listed_on_request_exported_and_erased(server, clock):
    ana, bo = await server.sign_up("Ana"), await server.sign_up("Bo")
    pool = server.site.pool
    await tell(server, ana, "renamed", "A {rude} name", "Anjo{0}")
    await tell(server, ana, "made_moderator", "")
    await tell_of_report(pool, clock(), ana.id, Subject("name", bo.id), "dismissed")
    await tell_of_question(pool, clock(), [ana.id, bo.id, "an erased player"], "g", "classic", 2)
    found = await inbox(ana)
    assert [(notice["text"], notice["path"]) for notice in found["notices"]] == [
        (
            "An arbiter has put a question to the players of your game of Classic against Bo, (erased).",
            "/disputes/g/2",
        ),
        ("A moderator has read your report about the name of Bo, and took no action.", "/inbox"),
        ("You have been made a moderator.", "/inbox"),
        ("Your name has been changed to Anjo{0}. Sign in with it. Reason: A {rude} name", "/inbox"),
    ]
    assert await ana.get("/me/notices") == {"notices": [], "unread": 0, "next": None}
    await ana.post("/me/notices/read")
    one = {"ids": [found["notices"][0]["id"]]}
    assert (found["unread"], await ana.post("/me/notices/read?kinds=all", one)) == (4, {"unread": 3})
    assert (await ana.get("/me/export"))["later_notices"] == (await inbox(ana))["notices"]
    await ana.post("/me/erase", {"password": PASSWORD})
    assert await pool.fetchval("SELECT array_agg(player) FROM direct_notices") == [bo.id]


async def fill_inbox(server):
    """Its player, and what marks each of its notices, newest first."""
    ana, bo = await server.sign_up("Ana"), await server.sign_up("Bo")
    sent = []
    for step in "dddiiddidd":  # a direct notice, or an invitation
        if step == "i":
            sent.append((await invite(bo, ana))["id"])
        else:
            sent.append(f"Text {len(sent)}")
            await tell(server, ana, "text_removed", sent[-1])
    return ana, sent[::-1]


async def pages(reader, limit):
    found = [await inbox(reader, f"&limit={limit}")]
    while after := found[-1]["next"]:
        found.append(await inbox(reader, f"&limit={limit}&after={after}"))
    return [[notice["game"] or notice["reason"] for notice in page["notices"]] for page in found]


async def test_pages_hold_them_in_order_among_the_others(server):
    ana, sent = await fill_inbox(server)
    for limit in 1, 2, 3:
        assert await pages(ana, limit) == [sent[start : start + limit] for start in range(0, 10, limit)]
    assert len((await inbox(ana, f"&after={2**62 - 1}"))["notices"]) == 10


@pytest.mark.slow
async def test_they_survive_a_rebuild_and_a_restore(
    server, start_server, cluster_url, database_url, key_file, tmp_path
):
    ana, sent = await fill_inbox(server)
    assert (await run_beside("rebuild", "--database-url", database_url)).exit_code == 0
    await back_up(database_url, key_file, tmp_path / "backup")
    async with fresh_database(cluster_url) as url:
        with open_backup(tmp_path / "backup") as backup:
            await restore(url, key_file, backup)
        restored = await start_server(database_url=url)
        assert await pages(Api(restored.session, restored.url, ana.account), 10) == [sent]
        await restored.stop()


async def test_mail_tells_of_a_suspension_whatever_was_chosen_and_of_other_acts_within_bounds(start_server):
    async with post_office() as office:
        await office.open()
        server = await start_server(**office.settings)
        ana = await office.subscriber(server, "Ana", ANA)
        for _ in range(11):
            await tell(server, ana, "text_removed")
        mails = await office.collect(server)
        assert subjects(mails) == [(ANA, "A text of yours has been removed")] * 10
        assert "List-Unsubscribe" in mails[0]

        bo = await office.subscriber(server, "Bo", "bo@example.org")
        reported = Subject("text", ana.id, "0" * 64, game="g", dispute=1)
        await tell_of_report(server.site.pool, server.site.clock(), bo.id, reported, "acted")
        assert [mail["Subject"] for mail in await office.collect(server)] == [
            "A moderator has read your report about a text by Ana, and has acted on it"
        ]

        await ana.post("/me/mail/kinds", {"kinds": []})
        await set_suspended(server.site.pool, ana.id, True)
        await tell(server, ana, "reset_link")
        await tell(server, ana, "suspended", "Insults\r\nBcc: bo@example.org")
        [mail] = await office.collect(server)
        assert await office.collect(server) == []
    assert (mail["Subject"], mail["Bcc"], mail["List-Unsubscribe"]) == (
        "Your account was suspended",
        None,
        None,
    )
    assert mail.get_content().splitlines() == [
        "Hello Ana,",
        "",
        "Your account was suspended. Reason: Insults Bcc: bo@example.org",
    ]
