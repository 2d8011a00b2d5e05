"""Passing on a link, and showing a game or standings in a frame on another site."""

import re
from contextlib import asynccontextmanager

import pytest
from aiohttp import web as http
from aiohttp.test_utils import TestServer as Listening
from playwright.async_api import expect

from service.client.saved_files import SavedFiles
from tests.support.api import eventually
from tests.support.browser import IN_BROWSER, button, letters_in, letters_on, require_accessible
from tests.support.deals import dealt_game
from tests.support.leagues import Secretary
from tests.support.own_page import own_page
from tests.support.tournaments import Club, members

pytestmark = IN_BROWSER

CLIPBOARD = ["clipboard-read", "clipboard-write"]
_REACH = """() => [() => localStorage, () => indexedDB.open("a"), () => navigator.serviceWorker]
    .map(reach => { try { return String(reach()); } catch (error) { return error.name; } })"""


@asynccontextmanager
async def on_club_site(page, html):
    """Another port of the same host: a browser would share the server's storage with a frame there."""

    async def home(request):
        return http.Response(
            text=f'<!doctype html><link rel="icon" href="data:,">{html}', content_type="text/html"
        )

    app = http.Application()
    app.router.add_get("/", home)
    async with Listening(app) as site:
        await page.goto(str(site.make_url("/")))
        yield page.frames[1]


def framing(web, path):
    return f'<iframe src="{web.url}{path}" width="340" height="600"></iframe>'


async def copied(page, what):
    await button(page, f"Copy the {what}").click()
    await expect(page.get_by_role("dialog")).to_contain_text(f"The {what} is copied.")
    return await page.evaluate("navigator.clipboard.readText()")


async def test_a_move_is_shared_and_its_code_shows_the_live_game_with_no_session(web, visitors):
    table = await dealt_game(web, "classic", await members(web, 'A"><b>', "Bob"))
    await table.play(3)
    page = await visitors.arrive(f"{table.path}?secret=1#2", table.players[0], permissions=CLIPBOARD)
    await expect(page.locator(".replay .count")).to_have_text("2 / 3")
    await button(page, "Previous move").click()
    await page.wait_for_url(re.compile(r"move=1$"))
    await button(page, "Share").click()
    assert await copied(page, "link") == f"{web.url}{table.path}?move=1"
    code = await copied(page, "code")
    await page.get_by_label("Open at move 1").uncheck()
    assert await copied(page, "link") == web.url + table.path

    async with on_club_site(page, code) as frame:
        sent = []
        page.on("request", lambda request: sent.append(request))
        await expect(page.locator("iframe")).to_have_attribute("title", 'A"><b> – Bob')
        await expect(frame.locator(".replay .count")).to_have_text("1 / 3")
        await button(frame, "To the latest move").click()
        view = await table.play(1)
        await expect(frame.locator(".replay .count")).to_have_text("4 / 4")
        assert await letters_on(frame) == letters_in(view)
        await expect(frame.locator(".hand, .tile, form")).to_have_count(0)
        assert await frame.evaluate(_REACH) == ["SecurityError"] * 3
        asked = {(it.method, it.headers.get("authorization"), "/me" in it.url) for it in sent}
        assert asked == {("GET", None, False)}

        async with page.context.expect_page() as opening:
            await frame.get_by_role("link", name="Open at Vortejo").click()
        await expect((await opening.value).locator(".hand .slot")).to_have_count(7)
        assert frame.url.startswith(f"{web.url}/embed/")

        visitors.excuse("frame-ancestors")
        async with page.expect_console_message(lambda message: "frame-ancestors" in message.text):
            await frame.evaluate("location.href = '/account'")


@pytest.mark.slow
async def test_a_link_and_a_code_are_copied_where_a_page_has_no_clipboard(web, visitors):
    table = await dealt_game(web, "classic", await members(web, "Ana", "Bob"))
    page = await visitors.arrive(table.path, permissions=CLIPBOARD)
    await page.evaluate("delete Clipboard.prototype.writeText")
    await button(page, "Share").click()
    assert await copied(page, "link") == web.url + table.path
    assert (await copied(page, "code")).startswith(f'<iframe src="{web.url}/embed{table.path}"')


@pytest.mark.slow
async def test_standings_are_framed_in_the_language_and_theme_asked_for_and_keep_up(web, visitors):
    club = await Club.open(web, "round-robin", ["Ana", "Bob"])
    page = await visitors.arrive(club.path, club.players[0], permissions=CLIPBOARD, service_workers="allow")
    await page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    await button(page, "Share").click()
    await require_accessible(page)
    async with on_club_site(page, await copied(page, "code")) as frame:
        await expect(frame.get_by_role("listitem")).to_have_text(["Ana", "Bob"])
        assert await frame.evaluate(_REACH) == ["SecurityError"] * 3
        await club.order("start")
        await club.finish()
        await frame.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        await expect(frame.locator("tbody td:nth-child(-n + 3)")).to_have_text(
            ["1", "Ana", "1", "2", "Bob", "0"]
        )

    league = await Secretary.found(web, "CDEF")
    translated = await visitors.arrive(locale="eo", permissions=CLIPBOARD)
    cup = await club.organiser.post("/tournaments", {"name": "Cup", "ruleset": "classic", "system": "swiss"})
    for path in league.path, f"/tournaments/{cup['id']}":
        await translated.goto(path)
        await button(translated, "Kopii la ligilon").click()
        await expect(translated.locator(".toast")).to_be_visible()
        assert await translated.evaluate("navigator.clipboard.readText()") == f"{web.url}{path}?lang=eo"
    await translated.close()
    async with on_club_site(page, framing(web, f"/embed{league.path}")) as frame:
        await expect(frame.get_by_text("No season has started yet.")).to_be_visible()
    await league.order("start", {"season": 1})
    await league.hurry()
    async with on_club_site(page, framing(web, f"/embed{league.path}/1?lang=eo&theme=dark")) as frame:
        await expect(frame.get_by_role("region", name="Divizio 1").locator("tbody tr")).to_have_count(4)
        await expect(frame.locator("html")).to_have_attribute("data-theme", "dark")
        await require_accessible(frame)


@pytest.mark.slow
async def test_a_frame_says_what_is_missing_and_outlasts_a_break(web, visitors):
    visitors.excuse("ERR_|WebSocket|404")
    table, page = await dealt_game(web, "triwordz", await members(web, "Ana", "Bob")), await visitors.arrive()
    for path in ("/embed/games/none", "/embed/account"):
        async with on_club_site(page, framing(web, path)) as frame:
            await expect(frame.get_by_text("There is nothing at this address.")).to_be_visible()
    await page.route("**/api/**", lambda route: route.abort())
    async with on_club_site(page, framing(web, f"/embed{table.path}")) as frame:
        await expect(frame.get_by_text("The server cannot be reached")).to_be_visible()
        await page.unroute("**/api/**")
        await expect(frame.locator(".replay .count")).to_have_text("0 / 0")
        await require_accessible(frame)
        await web.stop()
        await expect(frame.locator(".offline")).to_have_text("Offline. Reconnecting…")
        await web.start()
        await table.play(1)
        await expect(frame.locator(".replay .count")).to_have_text("1 / 1")
        await expect(frame.locator(".offline")).to_be_empty()


@pytest.mark.slow
async def test_ones_own_copy_shares_the_servers_addresses_and_lets_nothing_be_framed(web, visitors, tmp_path):
    table = await dealt_game(web, "classic", await members(web, "Ana", "Bob"))
    async with own_page(web.url, SavedFiles(tmp_path)) as origin:
        page = await visitors.arrive(f"{origin}{table.path}", locale="eo")
        await button(page, "Diskonigi").click()
        await expect(page.get_by_label("Ligilo", exact=True)).to_have_value(f"{web.url}{table.path}?lang=eo")
        assert (
            f'src="{web.url}/embed{table.path}?lang=eo"' in await page.locator("textarea.code").input_value()
        )

        await page.evaluate(
            "it => localStorage.setItem('vortejo.account', JSON.stringify(it))", table.players[0].account
        )
        tokens = []
        page.on(
            "request",
            lambda request: "/api/" in request.url and tokens.append(request.headers.get("authorization")),
        )
        answer = await page.goto(f"{origin}/embed{table.path}")
        await eventually(lambda: len(tokens) > 2)
        assert set(tokens) == {None}
        assert "frame-ancestors 'none'" in answer.headers["content-security-policy"]
