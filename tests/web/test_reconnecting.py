import pytest_asyncio
from playwright.async_api import expect

from tests.support.browser import IN_BROWSER, button, letters_in, letters_on, square, web_server
from tests.support.deals import dealt_game

pytestmark = IN_BROWSER


@pytest_asyncio.fixture(loop_scope="session")
async def elsewhere(web):
    async with web_server(**web.settings) as server:
        yield server


async def triwordz(web):
    return await dealt_game(web, "triwordz", [await web.sign_up("Ana"), await web.sign_up("Bo")])


async def test_a_restart_loses_and_doubles_no_move(web, visitors, elsewhere):
    visitors.excuse("ERR_|WebSocket|503")
    table = await triwordz(web)
    await table.play(2)
    watcher, player = await visitors.arrive(table.path), await visitors.arrive(table.path, table.players[1])
    for page in (watcher, player):
        await expect(page.locator(".moves li")).to_have_count(2)
    await table.play(1)
    await expect(watcher.locator(".moves li")).to_have_count(3)

    table.players = [each.on(elsewhere) for each in table.players]
    await web.stop()
    for page in (watcher, player):
        await expect(page.get_by_text("Offline")).to_be_visible()
    await table.play(2)
    await web.start()
    await expect(player.locator(".moves li")).to_have_count(5)
    _, action = await table.good_action()
    await square(player, action["tiles"][0]["square"]).focus()
    await player.keyboard.type(action["tiles"][0]["letter"])
    await button(player, "Play").tap()

    for page in (watcher, player):
        await expect(page.locator(".moves li")).to_have_count(6)
        await expect(page.get_by_text("Offline")).to_have_count(0)
        assert await letters_on(page) == letters_in(await table.view())
        assert (await page.get_by_role("log").text_content()).count(" played ") == 4
        await expect(page.locator(".alarm")).to_be_empty()


async def test_a_socket_that_falls_silent_loses_no_move(web, visitors):
    table = await triwordz(web)
    watcher = await visitors.arrive()
    await watcher.clock.install()
    await watcher.route_web_socket("**/live?*", lambda socket: None)
    await watcher.goto(table.path)
    await expect(watcher.get_by_text("No move has been made yet.")).to_be_visible()
    await table.play(1)
    await watcher.clock.fast_forward("00:31")
    await expect(watcher.locator(".moves li")).to_have_count(1)
