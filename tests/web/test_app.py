"""The client as an installed app: with no connection, through an upgrade, and with a badge."""

import asyncio
import shutil
from functools import partial

import pytest
from aiohttp import web as http
from playwright.async_api import expect

from service.http.routes import web as web_routes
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
    square,
)

pytestmark = IN_BROWSER

_NOTE_BADGES = "window.badges = []; navigator.setAppBadge = async count => badges.push(count)"
_KEPT = "JSON.parse(localStorage.getItem('vortejo.last-seen'))?.games.map(({ view }) => view.turn)"
_FILL_STORAGE = """() => {
    for (let size = 2 ** 22, count = 0; size >= 1; ) {
        try { localStorage.setItem(`filler${count++}`, "x".repeat(size)); } catch { size /= 2; }
    }
}"""


async def installed(visitors, path, player):
    visitors.excuse("ERR_|WebSocket")
    page = await visitors.arrive(path, player, service_workers="allow")
    await page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    await call_module(page, "core/worker.js", "registration")
    return page


async def come_online(page):
    await page.evaluate("dispatchEvent(new Event('online'))")


async def holds_on(page):
    """Whether it stays through a look for another release."""
    return await page.evaluate(
        """() => new Promise((resolve) => {
            navigation.onnavigate = () => resolve(false);
            const ask = fetch;
            window.fetch = (address, how) => ask(address, how).finally(() => {
                if (how?.method === "HEAD") setTimeout(resolve, 0, true);
            });
            dispatchEvent(new Event("online"));
        })"""
    )


@pytest.fixture
def upgrade(tmp_path, monkeypatch):
    """Makes the server's client another release, which marks its pages."""

    def change():
        copy = shutil.copytree(FOLDER, tmp_path / "web")
        for start in ("main.js", "embed/main.js"):
            with (copy / start).open("a") as main:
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
    await come_online(page)
    await expect(page.locator("body[data-release=next] .hand")).to_be_visible()
    assert rack == [
        tile["letter"] for tile in (await mover.get(table.path))["seats"][view["to_move"]]["rack"]
    ]


@pytest.mark.slow
async def test_an_open_tab_takes_a_new_release_but_not_from_under_a_text_or_a_tick(web, visitors, upgrade):
    visitors.excuse("404.*icon.svg")
    page = await installed(visitors, "/words", None)
    [old] = await page.evaluate("caches.keys()")
    field = page.get_by_role("main").locator("input").first
    await field.fill("kato")
    upgrade()
    await web.send("GET", "/", root="")
    assert await holds_on(page)
    await field.evaluate("field => Object.assign(field, { type: 'checkbox', value: '', checked: true })")
    assert await holds_on(page)

    await page.get_by_role("link", name="Vortejo").click()
    await expect(page.locator("body[data-release=next] .home")).to_be_visible()
    while old in (kept := await page.evaluate("caches.keys()")):
        pass
    assert len(kept) == 1


@pytest.mark.slow
async def test_a_game_and_an_embed_take_a_new_release_unless_laid_tiles_cannot_be_kept(
    web, visitors, upgrade
):
    visitors.excuse("404.*icon.svg|422.*/preview")
    table = await start_game(web)
    page, full = [await visitors.arrive(table.path, player) for player in table.players]
    embed = await visitors.arrive(f"/embed{table.path}")
    await expect(embed.locator(".watched")).to_be_visible()
    await expect(full.locator(".hand")).to_be_visible()
    await full.evaluate(f"localStorage.removeItem('vortejo.last-seen'), ({_FILL_STORAGE})()")
    for each in (page, full):
        await each.locator(".hand .slot[aria-label*=',']:not([aria-label^=blank])").first.tap()
        await square(each, "A1").tap()
    laid = await letters_on(page)
    assert "A1" in laid
    upgrade()
    await web.send("GET", "/", root="")

    assert await holds_on(full)
    await page.evaluate("document.dispatchEvent(new Event('visibilitychange', { bubbles: true }))")
    await expect(page.locator("body[data-release=next] .hand")).to_be_visible()
    assert await letters_on(page) == laid
    await come_online(embed)
    await expect(embed.locator("body[data-release=next] .watched")).to_be_visible()


@pytest.mark.slow
async def test_the_kept_page_waits_for_its_own_page_and_then_for_a_slow_one(web, visitors, monkeypatch):
    visitors.excuse("503")
    page = await installed(visitors, "/rules", None)

    async def away_for_words(sharing, request, *rest):
        if request.path == "/words":
            return http.Response(status=503, headers={"Vary": "Accept-Encoding"})
        return await previewed(sharing, request, *rest)

    previewed = web_routes._previewed
    with monkeypatch.context() as patched:
        patched.setattr(web_routes, "_previewed", away_for_words)
        await page.goto("/words")
        await expect(page.get_by_role("heading", name="No connection")).to_be_visible()
        assert await holds_on(page)

    [worker] = page.context.service_workers
    await worker.evaluate("void (self.setTimeout = (late) => late())")  # Now every answer is too slow.
    kept = await page.goto("/leaderboards")
    assert "immutable" in kept.headers["cache-control"]
    await expect(page.get_by_role("heading", name="Leaderboards")).to_be_visible()


@pytest.mark.slow
async def test_a_page_whose_script_did_not_come_is_not_called_missing(visitors):
    visitors.excuse("ERR_FAILED|404.*/nowhere")
    page = await visitors.arrive()
    await page.route("**/rest.js", lambda route: route.abort())
    await page.goto("/leaderboards")
    await expect(page.locator("main")).to_contain_text("cannot be reached")
    await page.unroute_all()
    await button(page, "Try again").click()
    await expect(page.get_by_role("heading", name="Leaderboards")).to_be_visible()
    await page.goto("/nowhere")
    await expect(page.locator(".failure a[href='/']")).to_be_visible()


@pytest.mark.slow
async def test_kept_games_give_way_in_a_full_browser_and_go_with_their_end_or_their_player(web, visitors):
    table = await start_game(web)
    ana, boris = table.players
    page = await visitors.arrive("/", ana)
    await page.wait_for_function(f"() => {_KEPT}?.length === 1")
    await show(page, "/rules")
    await page.evaluate(_FILL_STORAGE)
    await call_module(page, "core/storage.js", "remember", "receipt", "r" * 500)
    assert await page.evaluate(f"[localStorage['vortejo.receipt']?.length, {_KEPT}]") == [502, None]

    await page.evaluate("localStorage.removeItem('filler0')")
    await show(page, "/")
    await page.wait_for_function(f"() => {_KEPT}?.length === 1")
    await show(page, "/rules")
    await call_module(page, "core/session.js", "setAccount", boris.account)
    assert await page.evaluate(_KEPT) is None
    await show(page, "/")
    await page.wait_for_function(f"() => {_KEPT}?.length === 1")
    await table.surrender(0)
    await page.wait_for_function(f"() => {_KEPT}?.length === 0")


@pytest.mark.slow
async def test_a_rack_that_arrives_after_the_opponent_has_signed_in_is_not_kept(web, visitors):
    table = await start_game(web)
    ana, boris = table.players
    listed = (await ana.get("/games?status=playing"))["games"]
    page, held = await visitors.arrive("/rules", ana), asyncio.Queue()
    await page.route(f"**/api/v1{table.path}", lambda route: held.put_nowait(route), times=1)
    keeping = asyncio.create_task(call_module(page, "offline/kept.js", "keepListed", listed))
    asked_by_ana = await held.get()
    await call_module(page, "core/session.js", "setAccount", boris.account)
    await asked_by_ana.continue_()
    await keeping
    assert await page.evaluate(_KEPT) is None

    await call_module(page, "offline/kept.js", "keepListed", listed)
    [kept] = await call_module(page, "offline/kept.js", "lastSeen")
    assert [bool(seat.get("rack")) for seat in kept["view"]["seats"]] == [False, True]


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
