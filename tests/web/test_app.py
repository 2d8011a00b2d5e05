"""The client as an installed app: with no connection, through an upgrade, and with a badge."""

import asyncio
import shutil
from functools import partial

import pytest
from playwright.async_api import expect

from service.web.files import FOLDER, read_client
from tests.support.api import start_game
from tests.support.browser import (
    IN_BROWSER,
    button,
    call_module,
    letters_in,
    letters_on,
    require_accessible,
    show,
)

pytestmark = IN_BROWSER

_NOTE_BADGES = "window.badges = []; navigator.setAppBadge = async count => badges.push(count)"
_KEPT = "JSON.parse(localStorage.getItem('vortejo.last-seen'))?.games.map(({ view }) => view.turn)"


async def installed(visitors, path, player):
    visitors.excuse("ERR_|WebSocket")
    page = await visitors.arrive(path, player, service_workers="allow")
    await page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    await call_module(page, "core/worker.js", "registration")
    return page


@pytest.fixture
def upgrade(tmp_path, monkeypatch):
    """Makes the server's client another release, which marks its pages."""

    def change():
        copy = shutil.copytree(FOLDER, tmp_path / "web")
        with (copy / "main.js").open("a") as main:
            main.write('document.body.dataset.release = "next";\n')
        monkeypatch.setattr("service.http.routes.web.read_client", partial(read_client, copy))

    return change


async def test_with_no_server_the_app_shows_games_as_last_seen_and_then_the_new_release(
    web, visitors, upgrade
):
    table = await start_game(web, "triwordz")
    view = await table.play(3)
    mover = table.players[view["to_move"]]
    page = await installed(visitors, "/", mover)
    await page.wait_for_function(f"() => {_KEPT}?.[0] === 4")
    await web.stop()

    await page.goto(table.path)
    await expect(page.get_by_role("heading", name="No connection")).to_be_visible()
    seen = page.locator(".last-seen")
    await expect(seen).to_contain_text("They may have moved on since")
    await expect(seen).to_contain_text("It was your turn, until")
    assert await letters_on(page) == letters_in(view)
    rack = (await seen.get_by_role("group", name="Your rack").inner_text()).split()
    await require_accessible(page)

    upgrade()
    await web.start()
    await page.evaluate("dispatchEvent(new Event('online'))")
    await expect(page.locator("body[data-release=next] .hand")).to_be_visible()
    assert rack == [
        tile["letter"] for tile in (await mover.get(table.path))["seats"][view["to_move"]]["rack"]
    ]


@pytest.mark.slow
async def test_an_open_tab_takes_a_new_release_but_not_from_under_a_typed_text(web, visitors, upgrade):
    visitors.excuse("404.*icon.svg")
    page = await installed(visitors, "/words", None)
    [old] = await page.evaluate("caches.keys()")
    await page.get_by_role("main").locator("input").first.fill("kato")
    upgrade()
    await web.send("GET", "/", root="")
    async with page.expect_response("**/icon.svg"):
        await page.evaluate("dispatchEvent(new Event('online'))")
    await expect(page.get_by_role("main").locator("input").first).to_have_value("kato")
    assert await page.locator("body[data-release]").count() == 0

    await page.get_by_role("link", name="Vortejo").click()
    await expect(page.locator("body[data-release=next] .home")).to_be_visible()
    while old in (kept := await page.evaluate("caches.keys()")):
        pass
    assert len(kept) == 1


@pytest.mark.slow
async def test_an_idle_tab_takes_a_new_release_at_once(web, visitors, upgrade):
    visitors.excuse("404.*icon.svg")
    table = await start_game(web)
    page = await visitors.arrive(table.path, table.players[0])
    await expect(page.locator(".hand")).to_be_visible()
    upgrade()
    await web.send("GET", "/", root="")
    await page.evaluate("document.dispatchEvent(new Event('visibilitychange', { bubbles: true }))")
    await expect(page.locator("body[data-release=next] .hand")).to_be_visible()


@pytest.mark.slow
async def test_the_badge_and_the_kept_games_follow_play_and_go_at_signing_out(web, visitors):
    visitors.excuse("ERR_|WebSocket")
    table = await start_game(web, "triwordz")
    waiter = table.players[1 - (await table.view())["to_move"]]
    page = await visitors.arrive(None, waiter)
    await page.add_init_script(_NOTE_BADGES)
    await page.goto(table.path)
    await page.wait_for_function("() => badges.at(-1) === 0")
    await table.play(1)
    await page.wait_for_function(f"() => badges.at(-1) === 1 && {_KEPT}?.[0] === 2")

    await page.route("**/api/v1/**", lambda route: route.abort())
    await show(page, "/")
    await expect(page.locator(".last-seen")).to_contain_text("It was your turn")
    await page.unroute_all()
    await button(page, "Try again").click()
    await expect(page.locator(".home")).to_be_visible()

    await call_module(page, "core/session.js", "setAccount", None)
    assert await page.evaluate(f"[badges.at(-1), {_KEPT}]") == [0, None]


async def test_a_game_is_asked_for_before_the_first_script_arrives_and_only_once(web, visitors):
    table = await start_game(web, "triwordz")
    page = await visitors.arrive(None, table.players[0])
    held, asked = asyncio.Queue(), []
    await page.route("**/first.js", lambda route: held.put_nowait(route))
    page.on("request", lambda request: asked.append(request.url.removeprefix(f"{web.url}/api/v1")))
    async with page.expect_response(f"**/api/v1{table.path}"):
        await page.goto(table.path, wait_until="commit")
    await (await held.get()).continue_()
    await expect(page.locator(".hand .slot .tile")).to_have_count(2)
    assert asked.count("/rulesets") == 1
