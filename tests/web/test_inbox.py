"""The inbox, for a game that has been disputed and a player on whom a moderator has acted."""

import pytest
from playwright.async_api import expect

from service.notices.direct import tell_of_moderation
from tests.support.browser import IN_BROWSER, button, call_module, require_accessible, show
from tests.support.disputes import appoint
from tests.support.leagues import Secretary
from tests.support.mail import invite
from tests.support.notices import news_of
from tests.support.results import beat, overrule
from tests.support.tournaments import members

pytestmark = IN_BROWSER


async def unread(player):
    found = await player.get("/me/notices?kinds=all")
    return [notice["kind"] for notice in found["notices"] if not notice["read"]]


@pytest.mark.slow
async def test_it_names_the_present_winner_and_leads_to_the_dispute(web, visitors):
    ana, bo = await members(web, "Ana", "<i>Bo")
    table = await beat(web, ana, bo)
    await overrule(table, await appoint(web, "Uma"), "void")
    await bo.post(f"{table.path}/disputes/1/statements", {"statement": "I won."})
    await overrule(table, await appoint(web, "Vera"), "changed", winners=[1])
    await tell_of_moderation(web.site.pool, web.site.clock(), ana.id, "text_removed", "<b>Rude")

    page = await visitors.arrive(player=ana)
    async with page.expect_response("**/me/notices/read"):
        await page.goto("/inbox")
    await expect(page.locator(".inbox .about > :not(:last-child)")).to_have_text(
        [
            *("Unread: A text of yours has been removed", "<b>Rude"),
            *("Unread: An arbiter has ruled on your game with <i>Bo", "Present result: <i>Bo wins"),
            *("Unread: <i>Bo has appealed against a ruling", "Present result: <i>Bo wins"),
            *(
                "Unread: An arbiter has ruled on your game with <i>Bo",
                "Result after a later ruling: <i>Bo wins",
            ),
            *("Unread: Your game with <i>Bo is over", "Result after a later ruling: <i>Bo wins"),
        ]
    )
    await require_accessible(page)
    dispute = f"/disputes/{table.id}/1"
    await expect(page.locator(".inbox a").first).to_have_attribute("href", dispute)

    async with page.expect_response("**/me/notices/read"):
        await show(page, table.path)
    assert await unread(ana) == ["dispute_ruled", "dispute_appealed", "dispute_ruled"]
    async with page.expect_response("**/me/notices/read"):
        await show(page, dispute)
    assert await unread(ana) == []

    # The open page does not show this, so it has not been seen.
    await bo.post(f"{table.path}/disputes/1/statements", {"statement": "Thanks.", "appeal": False})
    await call_module(page, "core/unread.js", "countUnread")
    await expect(page.locator(".bell")).to_have_accessible_name("Inbox, 1 unread")


@pytest.mark.slow
async def test_it_names_a_league_and_its_division_in_both_languages(web, visitors):
    league = await Secretary.found(web, ["Ana", "<i>Bo"], name="<b>Ligo")
    ana = league.players["Ana"]
    await league.order("start", {"season": 1})
    await league.hurry()
    division = f"/tournaments/{(await league.season(1))['divisions'][0]['tournament']}"
    await league.organiser.post(f"{division}/time", {"player": "Ana", "seconds": 90000})
    await league.organiser.post(f"{division}/remove", {"player": "Ana"})
    english = [notice["text"].removesuffix(".") for notice in reversed(await news_of(ana))]
    esperanto = [
        "Secretary forigis vin el <b>Ligo (sezono 1, divizio 1)",
        "en ĉiu via ludo en <b>Ligo (sezono 1, divizio 1): 1 tago kaj 1 horo",
        "Sezono 1 de <b>Ligo komenciĝis. Vi estas en divizio 1. Vi ludos kontraŭ <i>Bo.",
    ]
    for locale, sentences in [("en", english), ("eo", esperanto)]:
        page = await visitors.arrive("/inbox", ana, locale=locale)
        await expect(page.locator(".inbox a")).to_contain_text(sentences)
        await expect(page.locator(".inbox a").last).to_have_attribute("href", league.path)
        await require_accessible(page)


@pytest.mark.slow
async def test_it_follows_the_news_and_offers_to_mark_what_is_beyond_its_first_page(web, visitors):
    ana, bo = await members(web, "Ana", "Bo")
    for _ in range(31):
        await tell_of_moderation(web.site.pool, web.site.clock(), ana.id, "text_removed", "Rude")
    newest = (await ana.get("/me/notices?kinds=all&limit=30"))["notices"]
    await ana.post("/me/notices/read", {"ids": [notice["id"] for notice in newest]})
    page = await visitors.arrive("/inbox", ana)
    rows, read_all = page.locator(".inbox li"), button(page, "Mark all as read")
    await expect(rows).to_have_count(30)
    await expect(page.locator(".inbox .unread")).to_have_count(0)
    await read_all.click()
    await expect(page.locator("main")).to_be_focused()
    await expect(read_all).to_be_hidden()
    assert (await ana.get("/me/notices?kinds=all"))["unread"] == 0

    await button(page, "Show more").click()
    await expect(rows).to_have_count(31)
    await invite(bo, ana)
    await expect(rows).to_have_count(32)
    await expect(rows.first).to_contain_text("Unread: Bo")
    await expect(read_all).to_be_visible()
    await expect(page.locator(".bell")).to_have_accessible_name("Inbox, 1 unread")
