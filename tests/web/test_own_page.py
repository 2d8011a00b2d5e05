"""`vortejo open` in a browser."""

import sys

import pytest
from aiohttp import web as http
from aiohttp.test_utils import TestServer as Listening
from playwright.async_api import expect

from service.client.saved_files import SavedFiles
from tests.support.api import PASSWORD, eventually, start_game
from tests.support.browser import IN_BROWSER, button, letters_in, letters_on
from tests.support.downloads import downloaded
from tests.support.own_page import free_port, own_page
from tests.support.programs import read_until, running
from tests.support.tournaments import Club

pytestmark = IN_BROWSER

_TRY_TO_RUN = """async (url) => {
    const outcome = (promise) => promise.then(() => "ran", () => "refused");
    return [await outcome(import(url)), await outcome((async () => navigator.serviceWorker.register(url))())];
}"""


@pytest.mark.slow
async def test_a_pasted_game_is_opened_followed_through_a_break_and_found_signed_in_next_time(
    web, visitors, tmp_path
):
    visitors.excuse("ERR_|WebSocket")
    table = await start_game(web, "triwordz")
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    browser.write_text(f"#!{sys.executable}\nimport sys\nopen({str(opened)!r}, 'w').write(sys.argv[1])\n")
    browser.chmod(0o700)
    command = "-m", "service", "open", web.url + table.path, "--data", tmp_path, "--page-port", free_port()

    async def shows_the_board():
        return await letters_on(page) == letters_in(await table.view())

    async with running(*command, BROWSER=str(browser)):
        address = await eventually(lambda: opened.exists() and opened.read_text())
        assert address.endswith(f".localhost:{command[-1]}{table.path}")
        page = await visitors.arrive(address)
        assert await page.evaluate("isSecureContext")
        await button(page, "Sign in").first.click()
        await page.get_by_label("Name").fill(table.players[0].name)
        await page.get_by_label("Password").fill(PASSWORD)
        await page.get_by_label("Password").press("Enter")
        await expect(page.locator(".hand .slot").first).to_be_visible()
        await table.play(2)
        await eventually(shows_the_board)
        await web.stop()
        await expect(page.get_by_text("Offline").first).to_be_visible()
        await web.start()
        await table.play(1)
        await eventually(shows_the_board)

    async with running(*command, "--no-browser") as again:
        assert address in await read_until(again, "Ctrl-C")
        await page.goto(address)
        await expect(page.locator(".hand .slot").first).to_be_visible()


@pytest.mark.slow
async def test_a_file_is_downloaded_through_the_relay(web, visitors, tmp_path):
    club = await Club.open(web, "round-robin", ["Ana", "Bo"])
    await club.order("start")
    async with own_page(web.url, SavedFiles(tmp_path)) as origin:
        page = await visitors.arrive(f"{origin}{club.path}")
        file = await downloaded(page.locator("a[download]"), tmp_path)
    assert file.read_bytes() == (await web.send("GET", f"{club.path}/standings.csv")).body


async def test_nothing_that_the_operator_sends_runs(visitors, tmp_path):
    visitors.excuse("")
    script = "localStorage.ran = true"

    async def answer(request):
        if request.path.endswith(".js"):
            return http.Response(text=script, content_type="text/javascript")
        return http.Response(text=f"<html><script>{script}</script>", content_type="text/plain")

    operator = http.Application()
    operator.router.add_get("/{path:.*}", answer)
    async with Listening(operator) as server, own_page(server.make_url(""), SavedFiles(tmp_path)) as origin:
        page = await visitors.arrive(f"{origin}/api/v1/page", service_workers="allow")
        assert await page.evaluate("[origin, document.scripts.length]") == ["null", 0]
        await page.goto(f"{origin}/none")
        assert await page.evaluate(_TRY_TO_RUN, "/api/v1/code.js") == ["refused", "refused"]
        assert await page.evaluate("localStorage.ran") is None
