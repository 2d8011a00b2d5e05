"""Does in a browser what arbiters and parties do on a dispute's page."""

from playwright.async_api import expect

from tests.support.browser import button

NARROW = {"viewport": {"width": 320, "height": 640}}


def page_of(table, number=1):
    return f"/disputes/{table.id}/{number}"


def effect(page, label):
    return page.locator(".effects label").filter(has=page.get_by_text(label, exact=True))


async def propose(page, label, reason="Having read it all."):
    """Fills in the ruling form, and gives the dialog that asks for a confirmation."""
    await effect(page, label).click()
    await page.get_by_label("Reason").fill(reason)
    await button(page, "Give the ruling").click()
    return page.get_by_role("dialog")


async def rule(page, label, reason="Having read it all."):
    dialog = await propose(page, label, reason)
    await expect(dialog.locator(".effect h3")).to_have_text(label)
    await button(dialog, "Confirm the ruling").click()
    await expect(button(page, "Give the ruling")).to_have_count(0)


async def appeal(page, grounds):
    await button(page, "Appeal").click()
    await page.get_by_label("Why should an arbiter look again?").fill(grounds)
    await button(page, "Send the appeal").click()
    await expect(page.locator(".docket .badge")).to_have_text("Appealed")
