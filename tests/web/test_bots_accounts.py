"""Declaring a bot, the leaderboard without bots, and a refused name."""

import pytest
from playwright.async_api import expect

from tests.support.api import PASSWORD
from tests.support.browser import DESKTOP, IN_BROWSER, button, require_accessible
from tests.support.results import beat
from tests.support.tournaments import members

pytestmark = [IN_BROWSER, pytest.mark.slow]


async def test_a_declared_bot_leaves_the_leaderboard_until_bots_are_asked_for(web, visitors):
    bot, [ana] = await web.sign_up("Pairs"), await members(web, "Ana")
    await beat(web, bot, ana)
    visitors.excuse("403")
    page = await visitors.arrive("/account", bot)
    await button(page, "Declare this account a bot").click()
    dialog = page.get_by_role("dialog")
    await expect(dialog).to_contain_text("This cannot be taken back.")
    await dialog.get_by_label("Your password").fill("a guess")
    await button(dialog, "Declare it for good").click()
    await expect(dialog.get_by_role("alert")).to_contain_text("not your present password")
    await require_accessible(page)
    await dialog.get_by_label("Your password").fill(PASSWORD)
    await button(dialog, "Declare it for good").click()
    await expect(page.locator("main")).to_contain_text("This account is declared a bot")

    # This device signed in before the declaration.
    other = await visitors.arrive("/account", bot, DESKTOP)
    await expect(other.locator("main")).to_contain_text("This account is declared a bot")

    page = await visitors.arrive("/leaderboards")
    await expect(page.locator("tbody a")).to_have_text(["Ana"])
    await expect(page.get_by_role("cell").first).to_have_text("1")
    await page.get_by_role("link", name="Show bots too").click()
    await expect(page.locator("tbody a")).to_have_text(["Pairs (bot)", "Ana"])
    await require_accessible(page)


async def test_the_form_says_in_esperanto_which_name_a_look_alike_looks_like(web, visitors):
    await members(web, "Ana")
    visitors.excuse("409")
    page = await visitors.arrive("/sign-up", locale="eo")
    await page.locator("[name=name]").fill("\N{CYRILLIC CAPITAL LETTER A}na")
    await page.locator("[name=password]").fill(PASSWORD)
    await page.keyboard.press("Enter")
    await expect(page.locator("form .refusal")).to_contain_text("aspektas kiel la jam uzata Ana")
