"""What a suspended player sees, and can still do."""

import pytest
from playwright.async_api import expect

from tests.support.api import start_game
from tests.support.browser import IN_BROWSER, button, require_accessible, show
from tests.support.moderation import act, appoint_moderator

pytestmark = [IN_BROWSER, pytest.mark.slow]


async def test_a_banner_says_why_while_public_pages_open_until_a_restore_or_signing_out(web, visitors):
    mia, table = await appoint_moderator(web, "Mia"), await start_game(web)
    pest, rival = table.players
    visitors.excuse("403")
    page = await visitors.arrive("/", pest)
    banner = page.locator(".suspension")
    await button(page, "Menu").click()
    (await act(mia, "suspend", pest.id, "<b>Spam.")).ok()
    await expect(banner).to_contain_text("The reason given: <b>Spam.")
    await expect(page.get_by_role("dialog")).to_have_count(0)
    await page.goto(table.path)
    await expect(page.locator("main")).to_contain_text(rival.name)
    await expect(page.locator(".failure")).to_have_count(0)
    await expect(banner).to_contain_text("is suspended")
    await require_accessible(page)

    (await act(mia, "restore", pest.id)).ok()
    await page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await expect(banner).to_be_empty()
    await expect(page.locator(".whoami")).to_have_text(pest.name)

    (await act(mia, "suspend", pest.id)).ok()
    await show(page, "/")
    await expect(banner).to_contain_text("is suspended")
    await button(page, "Menu").click()
    await button(page, "Sign out").click()
    await expect(banner).to_be_empty()
    assert (await pest.send("GET", "/me")).refusal == (401, "bad_token")
