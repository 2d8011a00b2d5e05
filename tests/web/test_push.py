"""Push in the browser. Only its line to its maker's push service is replaced, by ours on loopback."""

import shutil

import pytest
import pytest_asyncio
from aiohttp import web as http
from playwright.async_api import async_playwright, expect

from tests.support import debian
from tests.support.api import eventually, start_game
from tests.support.browser import IN_BROWSER, PLAIN_HOST, button, call_module, require_accessible, show
from tests.support.push import push_round, push_service

pytestmark = IN_BROWSER

_SUBSCRIBE_ON_LOOPBACK = """
    const held = () => {
        const made = JSON.parse(localStorage.getItem("subscription"));
        const unsubscribe = async () => localStorage.removeItem("subscription");
        return made && { ...made, toJSON: () => made, unsubscribe };
    };
    PushManager.prototype.getSubscription = async () => held();
    PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
        if (localStorage.refusing) throw new DOMException("No push service", "AbortError");
        localStorage.setItem("subscription", JSON.stringify(await newSubscription(applicationServerKey)));
        return held();
    };
"""
_SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
    .map(({ title, body }) => [title, body])"""
_NOTE_MANNERS = """() => {
    const show = registration.showNotification.bind(registration);
    self.manners = [];
    registration.showNotification = (title, options) => {
        manners.push({ silent: options.silent, renotify: options.renotify });
        return show(title, options);
    };
}"""
# Only a person's click may open a window, so this gives the address that the worker asks to open.
_CLICK = """async () => {
    const [notification] = await registration.getNotifications();
    const event = new NotificationEvent("notificationclick", { notification });
    event.waitUntil = () => {};
    return new Promise(resolve => {
        clients.openWindow = resolve;
        dispatchEvent(event);
    });
}"""


@pytest_asyncio.fixture(loop_scope="session")
async def service():
    async with push_service() as service:
        yield service


@pytest.fixture
def web_settings(service):
    return service.settings


@pytest_asyncio.fixture(loop_scope="session")
async def profile(web, service, tmp_path):
    """A whole Chromium with a profile on disk: its headless shell and private windows cannot notify."""
    found = shutil.which("google-chrome") or debian.program("chromium", "chromium")
    async with async_playwright() as playwright:
        context = await playwright.chromium.launch_persistent_context(
            tmp_path / "profile",
            executable_path=found,
            args=["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
            base_url=web.url,
            locale="en-GB",
            timezone_id="Europe/Paris",
            permissions=["notifications"],
        )
        context.set_default_timeout(60_000)
        await context.expose_function("newSubscription", lambda key: service.device(key).subscription)
        await context.add_init_script(_SUBSCRIBE_ON_LOOPBACK)
        yield context
        await context.close()


async def sign_in(page, player):
    await call_module(page, "core/session.js", "setAccount", player.account)


async def deliver(page, origin, pushed):
    session, found = await page.context.new_cdp_session(page), []
    session.on("ServiceWorker.workerRegistrationUpdated", lambda news: found.extend(news["registrations"]))
    await session.send("ServiceWorker.enable")
    registration = (await eventually(lambda: found))[0]["registrationId"]
    await session.send(
        "ServiceWorker.deliverPushMessage",
        {"origin": origin, "registrationId": registration, "data": pushed.text},
    )


@pytest.mark.slow
async def test_an_installable_app_shows_a_push_that_opens_its_game_and_mends_its_subscription(
    web, service, profile
):
    ana, boris = await web.sign_up("Ana"), await web.sign_up("Boris")
    table = await start_game(web, players=[ana, boris])
    if (await table.movers())[0] == 0:
        await table.act(type="pass")
    [page], errors = profile.pages, []
    page.on("pageerror", lambda error: errors.append(error))
    await page.goto("/")
    await sign_in(page, ana)
    await call_module(page, "core/worker.js", "registration")
    devtools = await profile.new_cdp_session(page)
    assert await devtools.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}
    await button(page, "Notify me").click()
    await expect(page.get_by_text("Notifications are on.")).to_be_visible()
    [phone] = service.devices.values()

    await table.act(type="pass")
    await push_round(web)
    [pushed] = phone.take()
    assert pushed.site_key == phone.site_key
    [worker] = profile.service_workers
    await worker.evaluate("void (navigator.setAppBadge = async count => { self.badge = count })")
    await deliver(page, web.url, pushed)
    [[title, body]] = await eventually(lambda: page.evaluate(_SHOWN))
    assert (title, body.partition(" Move by ")[0]) == ("Vortludo", "It is your turn against Boris.")
    assert await eventually(lambda: worker.evaluate("self.badge")) == 1
    address = await worker.evaluate(_CLICK)
    assert address == web.url + table.path
    await page.goto(address)
    await expect(button(page, "Pass")).to_be_enabled()

    await show(page, "/account")
    await page.get_by_label("It is my turn").uncheck()
    await button(page, "Save my choices").click()
    await expect(page.get_by_text("Your choices are saved.")).to_be_visible()
    await require_accessible(page)

    # The browser drops its subscription, and the next visit makes another with the same choices.
    await page.evaluate("localStorage.removeItem('subscription')")
    await page.reload()
    await expect(page.get_by_text("They are on")).to_be_visible()
    _, renewed = service.devices.values()
    kept = (await ana.get("/me/push"))["subscription"]
    assert (kept["endpoint"], "your_turn" in kept["kinds"]) == (renewed.subscription["endpoint"], False)

    # So does the next visit after the push service has called it dead, unless the browser refuses.
    renewed.answers = [http.Response(status=410)]
    await button(page, "Send a test").click()
    await expect(page.get_by_text("A test is queued.")).to_be_visible()
    await push_round(web)
    await page.goto("/rules")
    await eventually(lambda: len(service.devices) == 3)
    await show(page, "/account")
    await expect(page.get_by_text("They are on")).to_be_visible()
    await page.evaluate("localStorage.setItem('refusing', true), localStorage.removeItem('subscription')")
    await page.reload()
    await expect(page.get_by_text("Notifications have stopped on this device.")).to_be_visible()
    await page.evaluate("localStorage.removeItem('refusing')")
    await button(page, "Turn on notifications").click()
    await expect(page.get_by_text("They are on")).to_be_visible()

    await sign_in(page, boris)
    await page.wait_for_function("() => !localStorage.getItem('subscription')")
    await expect(page.get_by_text("They are off.")).to_be_visible()
    assert errors == []


@pytest.mark.slow
async def test_a_push_is_quiet_only_for_the_game_in_view(web, service, profile):
    table = await start_game(web)
    [page] = profile.pages
    await page.goto("/")
    await sign_in(page, table.players[1 - (await table.view())["to_move"]])
    await button(page, "Notify me").click()
    await expect(page.get_by_text("Notifications are on.")).to_be_visible()
    await table.act(type="pass")
    await push_round(web)
    [phone], [worker] = service.devices.values(), profile.service_workers
    [pushed] = phone.take()
    await worker.evaluate(_NOTE_MANNERS)

    await deliver(page, web.url, pushed)
    await eventually(lambda: page.evaluate(_SHOWN))
    await page.goto(table.path)
    await deliver(page, web.url, pushed)
    await eventually(lambda: worker.evaluate("manners.length === 2"))
    await eventually(lambda: page.evaluate(f"({_SHOWN})().then(shown => shown.length === 0)"))
    assert await worker.evaluate("manners") == [
        {"silent": None, "renotify": True},
        {"silent": True, "renotify": False},
    ]


@pytest.mark.slow
async def test_the_panel_says_why_there_can_be_no_push_and_the_offer_takes_no_for_an_answer(web, visitors):
    table = await start_game(web)
    page = await visitors.arrive("/account", table.players[0])
    await page.evaluate("void Object.defineProperty(Notification, 'permission', { get: () => self.answer })")
    await show(page, "/")
    await button(page, "No, thanks").click()
    await show(page, "/")
    await expect(page.get_by_role("heading", name="Your games")).to_be_visible()
    await expect(button(page, "Notify me")).to_have_count(0)

    for change, words in (
        ("self.answer = 'denied'", "This browser blocks notifications"),
        ("delete window.PushManager", "This browser cannot get notifications"),
        ("navigator.standalone = false", "Add to Home Screen"),
    ):
        await page.evaluate(change)
        await show(page, "/account")
        await expect(page.get_by_text(words)).to_be_visible()
        await expect(button(page, "Turn on notifications")).to_have_count(0)

    await page.goto(web.url.replace("127.0.0.1", PLAIN_HOST) + "/account")
    await sign_in(page, table.players[0])
    await expect(page.get_by_text("only to a site with HTTPS")).to_be_visible()


async def test_the_account_follows_the_language_of_the_page(web, visitors):
    ana = await web.sign_up("Ana")

    async def speaks(language):
        return await ana.get("/me/language") == {"language": language, "time_zone": "Asia/Tokyo"}

    page = await visitors.arrive("/inbox", ana, locale="eo", timezone_id="Asia/Tokyo")
    await eventually(lambda: speaks("eo"))
    await page.evaluate("localStorage.setItem('vortejo.language', JSON.stringify('en'))")
    await page.reload()
    await eventually(lambda: speaks("en"))
