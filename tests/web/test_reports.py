"""Reporting and blocking from a profile, and a moderator's queue."""

import pytest
from playwright.async_api import expect

from tests.support.browser import DESKTOP, IN_BROWSER, button, require_accessible, show
from tests.support.disputes import appoint, dispute, surrendered
from tests.support.mail import invite
from tests.support.moderation import appoint_moderator
from tests.support.tournaments import members

pytestmark = [IN_BROWSER, pytest.mark.slow]

AWKWARD = "<b>a/b?c#d%20{e}"
CUP = {"name": "<i>Fools' Cup", "ruleset": "vortludo", "system": "swiss"}


async def send(page, label, text, action):
    dialog = page.get_by_role("dialog")
    await dialog.get_by_label(label).fill(text)
    await button(dialog, action).click()


async def test_a_player_reports_blocks_and_unblocks_another(web, visitors):
    ana, pest = await members(web, "Ana", AWKWARD)
    await invite(pest, ana)
    await pest.post("/tournaments", CUP | {"invited": ["Ana"]})
    page = await visitors.arrive("/", ana)
    await expect(page.locator("main a.cover")).to_have_count(2)

    await show(page, f"/players/{pest.id}")
    await expect(page.locator(".recourse > *")).to_have_text(["Report", "Block"])
    await button(page, "Report").click()
    await page.get_by_label("Their name").check()
    await send(page, "What is wrong?", "It is markup.", "Send the report")
    await expect(page.get_by_role("status")).to_contain_text("Your report is sent.")
    [report] = (await ana.get("/me/export"))["reports"]
    assert (report["about"], report["name"], report["comment"]) == ("name", AWKWARD, "It is markup.")

    await button(page, "Block").click()
    await button(page.get_by_role("dialog"), "Block").click()
    await expect(page.locator(".recourse")).to_contain_text("You have blocked this player.")
    await show(page, "/")
    await expect(page.locator("main a.cover")).to_have_count(0)
    await show(page, "/account")
    await page.get_by_role("button", name="Unblock").click()
    await expect(page.locator("main")).to_contain_text("You have blocked nobody.")
    assert len((await ana.get("/me"))["invitations"]) == 1
    await pest.post(f"/me/blocks/{ana.id}")
    await show(page, "/")
    await expect(page.locator("main a.cover")).to_have_text([CUP["name"]])


async def test_moderators_work_through_the_queue_and_neither_overrides_the_other(web, visitors):
    ana, pest = await members(web, "Ana", "W" * 40)
    mira, other = [await appoint_moderator(web, name) for name in ("Mira", "Other")]
    table = await surrendered(web, players=[pest, ana])
    await dispute(table, statement="<b>You fool.\n" + "x" * 200)
    cup = (await pest.post("/tournaments", CUP))["id"]
    visitors.excuse("409")

    reporter = await visitors.arrive(f"/disputes/{table.id}/1", ana)
    await button(reporter, "Report").click()
    await send(reporter, "What is wrong?", "Rude.", "Send the report")
    await expect(reporter.get_by_role("dialog")).to_have_count(0)
    await show(reporter, f"/tournaments/{cup}")
    for comment in "An insult.", "Really.":
        await button(reporter, "Report its name").click()
        await send(reporter, "What is wrong?", comment, "Send the report")
    await expect(reporter.get_by_role("alert")).to_contain_text("You have already reported this.")
    await expect(reporter.get_by_label("What is wrong?")).to_have_value("Really.")
    await require_accessible(reporter)

    page = await visitors.arrive("/moderation", mira)
    late = await visitors.arrive("/moderation", other, DESKTOP, locale="eo")
    await expect(page.locator("article blockquote")).to_contain_text(["<b>You fool.", "<i>Fools' Cup"])
    await expect(late.locator("article")).to_have_count(2)
    await require_accessible(page)
    await button(page.locator("article").last, "Remove the text").click()
    await send(page, "Reason", "No insults.", "Remove the text")
    await expect(page.locator("article")).to_have_count(1)

    await button(late.locator("article").last, "Malakcepti").click()
    await send(late, "Kialo", "Senkulpa.", "Malakcepti")
    await expect(late.get_by_role("status")).to_have_text("Ĉi tiu raporto jam estas fermita. Nenio ŝanĝiĝis.")
    await expect(late.locator("article")).to_have_count(1)
    await reporter.reload()
    await expect(reporter.locator("h1")).to_have_text("(removed)")
    await expect(button(reporter, "Report its name")).to_have_count(0)

    await page.get_by_role("link", name="Moderate").click()
    await expect(page.locator("h1")).to_contain_text(pest.name)
    assert page.url.endswith(pest.id)
    await expect(page.locator("main")).to_contain_text("Report 2, about their tournament's name: acted on")
    await show(reporter, "/inbox")
    await expect(reporter.locator("main")).to_contain_text(f"about the name of a tournament by {pest.name}")


async def test_a_profile_offers_each_role_its_own_pages(web, visitors):
    [pest] = await members(web, "Pest")
    for visitor, links in [
        (await appoint(web, "Arbiter"), [f"/fair-play/{pest.id}", f"/rulings/{pest.id}"]),
        (await appoint_moderator(web, "Mira"), [f"/moderation/players/{pest.id}"]),
    ]:
        page = await visitors.arrive("/players/Pest", visitor)
        await expect(button(page, "Report")).to_be_visible()
        assert [await link.get_attribute("href") for link in await page.locator(".recourse a").all()] == links
        await require_accessible(page)
    await web.site.pool.execute("UPDATE players SET automated = true WHERE id = $1", pest.id)
    web.site.directory.forget([pest.id])
    for visitor in pest, None:
        page = await visitors.arrive("/players/Pest", visitor)
        await expect(page.locator("h1")).to_have_text("Pest (bot)")
        await expect(page.locator(".recourse")).to_have_count(0)
