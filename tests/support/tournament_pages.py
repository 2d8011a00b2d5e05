"""Uses the dialogs of a tournament's page, and loses answers on the way to it."""

from playwright.async_api import expect

from tests.support.browser import button


async def submit(page, action):
    await button(page.get_by_role("dialog"), action).click()
    await expect(page.get_by_role("dialog")).to_have_count(0)


async def open_tool(page, name):
    await button(page, name).click()
    return page.get_by_role("dialog")


def tools(page):
    return page.locator(".acts:not(:has(.icon-download))").get_by_role("button")


async def losing_the_answer(route):
    """The server does what is asked, and the page is never told."""
    await route.fetch()
    await route.abort()


async def facts_on(page):
    """The terms, as the page lists them."""
    await expect(page.locator(".terms-of")).to_be_visible()
    names, values = [await page.locator(f".terms-of {tag}").all_inner_texts() for tag in ("dt", "dd")]
    return dict(zip(names, values, strict=True))
