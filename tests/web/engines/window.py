"""Uses a page through Selenium. Each call blocks, so it runs in a thread, and the test's server goes on."""

import asyncio
import re
from contextlib import suppress

from selenium.common import ElementClickInterceptedException, StaleElementReferenceException
from selenium.webdriver import ActionChains

from tests.support.api import eventually
from tests.support.browser import PATIENCE_MS

_IN_VIEW = """return [...document.querySelectorAll(arguments[0])]
    .filter(each => each.checkVisibility() && !each.disabled)
    .map(each => [each, each.ariaLabel ?? each.innerText])"""

_NOTE_CLICK = """window.wasClicked = false;
    arguments[0].addEventListener("click", () => { window.wasClicked = true; }, { once: true });"""

# For a driver that has no access to the console. It misses what happens before the page has loaded.
_NOTE_ERRORS = """
    const note = error => { sessionStorage.errors = `${sessionStorage.errors ?? ""}${error}\\n`; };
    addEventListener("error", event => note(event.message));
    addEventListener("unhandledrejection", event => note(event.reason));
    addEventListener("securitypolicyviolation", event => note(`Blocked by ${event.violatedDirective}`));
    console.error = note;"""


class Window:
    """An element is named by a CSS selector, and by a pattern for the start of its label or text."""

    def __init__(self, driver):
        self.driver = driver
        self.logged = []  # The console's entries, where the driver tells them.

    async def open(self, url):
        await asyncio.to_thread(self.driver.get, url)
        await self.run(_NOTE_ERRORS)

    async def errors(self):
        noted = await self.run("return sessionStorage.errors ?? ''")
        return [entry.text for entry in self.logged if entry.level == "error"] + noted.splitlines()

    async def run(self, script, *arguments):
        return await asyncio.to_thread(self.driver.execute_script, script, *arguments)

    async def find(self, selector, text=""):
        """Waits until one is shown and enabled."""

        async def first():
            with suppress(StaleElementReferenceException):
                shown = await self.run(_IN_VIEW, selector)
                return next((element for element, said in shown if re.match(text, said.strip(), re.S)), None)

        try:
            return await eventually(first, PATIENCE_MS / 1000)
        except TimeoutError:
            page = await self.run("return document.body.innerText")
            raise AssertionError(f"No {selector} {text!r} in:\n{page}\n{await self.errors()}") from None

    async def click(self, selector, text=""):
        """It tries again if the element was drawn anew, or moved from under the pointer."""

        async def clicked():
            element = await self.find(selector, text)
            with suppress(StaleElementReferenceException, ElementClickInterceptedException):
                await self.run(_NOTE_CLICK, element)
                await asyncio.to_thread(element.click)
                return await self.run("return window.wasClicked")

        await eventually(clicked, 2 * PATIENCE_MS / 1000)

    async def click_at(self, x, y):
        actions = ActionChains(self.driver)
        actions.w3c_actions.pointer_action.move_to_location(x, y).click()
        await asyncio.to_thread(actions.perform)

    async def type(self, *keys):
        await asyncio.to_thread(ActionChains(self.driver).send_keys(*keys).perform)

    async def fill(self, selector, text):
        await self.click(selector)
        await self.type(text)

    async def drag(self, element, onto):
        await asyncio.to_thread(ActionChains(self.driver).drag_and_drop(element, onto).perform)
