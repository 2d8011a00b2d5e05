"""Opens the web client in real Chromium, against a real server that can be restarted on its port."""

import asyncio
import json
import re
import shutil
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

import aiohttp
import pytest
from aiohttp.test_utils import TestServer
from playwright.async_api import async_playwright, expect

from events.instant import DAY, later
from service.clock import system_clock
from service.http.app import create_app
from service.http.routing import APP
from service.settings import Settings
from service.site import open_site
from tests.support.api import Api

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}
DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PATIENCE_MS = 60_000
_USUAL = {"locale": "en-GB", "reduced_motion": "reduce", "service_workers": "block"}
PLAIN_HOST = "vortejo.test"  # Loopback under a name that the browser does not take for secure.

# The shared browser belongs to the session's event loop, so its tests and their servers run there too.
IN_BROWSER = pytest.mark.asyncio(loop_scope="session")

# This list replaces Playwright's own. The address bar's popups alone cost each new window a second.
_UNWANTED = """
    WebUIOmniboxPopup WebUIOmniboxAimPopup AimEnabled DestroyProfileOnBrowserClose HttpsUpgrades
    HttpsFirstBalancedModeAutoEnable LensOverlay MediaRouter NetworkTimeServiceQuerying OptimizationHints
    PaintHolding PreconnectToSearch SpareRendererForSitePerProcess
"""
_PROGRAMS = ("chromium-headless-shell", "chromium", "google-chrome")  # The quickest first.
_FLAGS = (
    "--disable-gpu",
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
    f"--disable-features={','.join(_UNWANTED.split())}",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1",
)

# A rule's impact is fixed, so the milder rules, which take half of axe's time, could fail no test.
_RUN_AXE = """async () => {
    const mild = axe._audit.rules.filter(({ impact }) => impact === "minor" || impact === "moderate");
    const rules = Object.fromEntries(mild.map(({ id }) => [id, { enabled: false }]));
    return (await axe.run({ rules, resultTypes: ["violations"] })).violations;
}"""

expect.set_options(timeout=PATIENCE_MS)


class WebServer(Api):
    """It runs on the real clock, since the browser takes the time from the Date header."""

    def __init__(self, session, **settings):
        super().__init__(session, "")
        self.settings = settings
        self._port = None
        self._running = AsyncExitStack()

    async def start(self, days_later=0, **changed):
        def clock():
            return later(system_clock(), days_later * DAY)

        settings = Settings(**{**self.settings, **changed})
        self.site = await self._running.enter_async_context(open_site(settings, clock))
        served = await self._running.enter_async_context(TestServer(create_app(self.site), port=self._port))
        self.app, self._port, self.url = served.app[APP], served.port, str(served.make_url(""))

    async def stop(self):
        await self._running.aclose()


class Visitors:
    """Each visitor has a browser profile of their own. Every error in a console ends up in `errors`."""

    def __init__(self, browser, server):
        self._browser = browser
        self._server = server
        self._excused = []
        self.errors = []

    def excuse(self, pattern):
        """Chromium itself logs each refused or broken request, so a test that causes one says so."""
        self._excused.append(pattern)

    async def arrive(self, path=None, player=None, device=PHONE, key=None, locks=False, **options):
        """With a `key`, the player's browser holds that one, and `locks` its seats or not."""
        origins = []
        if player:
            keys = key and [{"key": key.public, "seed": key.seed.hex(), "locks": locks}]
            values = {"account": player.account, f"keyring.{player.id}": keys}
            stored = [{"name": f"vortejo.{name}", "value": json.dumps(values[name])} for name in values]
            origins.append({"origin": self._server.url, "localStorage": stored})
        context = await self._browser.new_context(
            base_url=self._server.url,
            storage_state={"cookies": [], "origins": origins},
            **{**_USUAL, **device, **options},
        )
        context.set_default_timeout(PATIENCE_MS)
        page = await context.new_page()
        page.on("pageerror", lambda error: self.errors.append(f"{error}\n{error.stack}"))
        page.on("console", self._note)
        if path:
            await page.goto(path)
        return page

    async def leave(self):
        await asyncio.gather(*(context.close() for context in self._browser.contexts))

    def _note(self, message):
        line = f"{message.text} {message.location['url']}"
        if message.type == "error" and not any(re.search(pattern, line) for pattern in self._excused):
            self.errors.append(line)


@asynccontextmanager
async def web_server(**settings):
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(force_close=True)) as session:
        server = WebServer(session, **settings)
        await server.start()
        try:
            yield server
        finally:
            await server.stop()


@asynccontextmanager
async def chromium():
    """The one on PATH, or else the one that `./run test` had Playwright download."""
    async with async_playwright() as playwright:
        found = next(filter(None, map(shutil.which, _PROGRAMS)), None)
        async with await playwright.chromium.launch(executable_path=found, args=_FLAGS) as browser:
            yield browser


def square(page, name):
    return page.locator(f'[data-square="{name}"]')


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def rack_tile(page, letter, faces=None):
    name = "blank" if letter == "?" else f"{letter}, "
    labels = [f"{name}pointing {faces}", f"{name}either"] if faces else [name]
    return page.locator(", ".join(f'.hand .slot[aria-label^="{label}"]' for label in labels)).first


async def letters_on(page):
    """The board as a screen reader hears it: each tile's square and letter."""
    labels = await page.locator("[role=gridcell]").evaluate_all("cells => cells.map(cell => cell.ariaLabel)")
    said = (label.split(", ")[:2] for label in labels)
    return {name: holds[-1] for name, holds in said if holds != "empty"}


def letters_in(view):
    return {tile["square"]: tile["letter"] for tile in view["board"]}


async def call_module(page, module, function, *arguments):
    """What one of the client's own functions gives, or the code of the `Problem` that it throws."""
    return await page.evaluate(
        """async ([module, name, values]) => {
            const found = await (await import(document.querySelector("script").src)).$load(module);
            const codeOf = error => error.code ?? Promise.reject(error);
            return Promise.resolve(found[name](...values)).catch(codeOf);
        }""",
        [module, function, arguments],
    )


async def show(page, path):
    """Goes to a page as the Back button does, which is quicker than loading it."""
    await page.evaluate(
        """async path => {
            history.pushState(null, "", path);
            const { $load } = await import(document.querySelector("script").src);
            await (await $load("core/router.js")).show();
        }""",
        path,
    )


@asynccontextmanager
async def in_background(*pages):
    """The pages go on following their game, but like a tab in the background are not laid out or painted."""
    for page in pages:
        await page.evaluate("document.documentElement.style.display = 'none'")
    yield
    for page in pages:
        await page.evaluate("document.documentElement.style.display = ''")


async def open_tab(page, name):
    await page.get_by_role("tab", name=name).click()
    return page.get_by_role("tabpanel", name=name)


async def require_accessible(page):
    """No serious finding by axe, and no sideways scroll."""
    if not await page.evaluate("'axe' in window"):
        assert AXE.exists(), "axe-core is missing: `./run test` installs it"
        await page.evaluate(AXE.read_text())
    found = await page.evaluate(_RUN_AXE)
    serious = [
        (rule["id"], node["html"], node["failureSummary"])
        for rule in found
        for node in rule["nodes"]
        if rule["impact"] in ("serious", "critical")
    ]
    assert not serious, f"{page.url}: {serious}"
    assert await page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
