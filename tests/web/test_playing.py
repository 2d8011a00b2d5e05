import re

from playwright.async_api import expect

from service.accounts import invitations
from tests.support.api import PASSWORD, start_game
from tests.support.browser import (
    button,
    letters_in,
    letters_on,
    open_tab,
    rack_tile,
    require_accessible,
    square,
)


async def middle(locator):
    box = await locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


async def sign_up(page, name):
    await page.get_by_label("Name").fill(name)
    await page.get_by_label("Password").fill(PASSWORD)
    await page.keyboard.press("Enter")


async def test_a_stranger_signs_up_plays_a_bot_and_signs_out(web, visitors):
    page = await visitors.arrive("/")
    await button(page.get_by_role("group", name="Triwordz"), "Play a bot").tap()
    await require_accessible(page)
    await sign_up(page, "Novulo")
    await expect(page).to_have_title(re.compile("Your turn"))

    slot = page.locator(".hand .slot").first
    await slot.tap()
    letter, facing = (await slot.get_attribute("aria-label")).split(", ")
    fitting = page.locator('[aria-label$="your tile fits"]')
    ways = set(await fitting.evaluate_all("cells => cells.map(cell => cell.dataset.faces)"))
    assert ways == ({"up", "down"} if facing == "either way" else {facing.removeprefix("pointing ")})
    target = await fitting.nth(40).get_attribute("data-square")
    await square(page, target).tap()
    await button(page, "Play").tap()
    await expect(page.get_by_role("log")).to_contain_text(
        re.compile("Novulo played .*Bot \\(level 2\\) played")
    )
    assert (await letters_on(page))[target] == letter

    token = await page.evaluate("JSON.parse(localStorage['vortejo.account']).token")
    await button(page, "Menu").tap()
    await button(page, "Sign out").tap()
    await expect(button(page, "Sign in")).to_be_visible()
    assert (await web.send("GET", "/me", headers={"Authorization": f"Bearer {token}"})).status == 401

    visitors.excuse("ERR_|401.*/me")
    await web.stop()
    await web.start(sign_up="invited")
    await page.goto(f"/sign-up#{await invitations.invite(web.site.pool, 1, 1)}")
    await sign_up(page, "Gasto")
    await expect(page.get_by_role("heading", name="Hello, Gasto")).to_be_visible()


async def test_every_way_of_laying_tiles_and_ending_a_turn(web, visitors):
    visitors.excuse("422.*/(preview|actions)")
    table = await start_game(web)
    while (found := await table.good_action())[1]["type"] == "pass":
        await table.act(
            type="swap", letters=[(await table.view(found[0]))["seats"][found[0]]["rack"][0]["letter"]]
        )
    seat, action = found
    page = await visitors.arrive(table.path, table.players[seat])
    rack = [tile["letter"] for tile in (await table.view(seat))["seats"][seat]["rack"]]
    a, b, c = [letter for letter in rack if letter != "?"][:3]

    # A mouse drags to the square under it, and a finger to the one that it does not hide.
    await rack_tile(page, a).drag_to(square(page, "A1"))
    touch, (x, y) = await page.context.new_cdp_session(page), await middle(square(page, "B1"))
    for kind, points in [("Start", [await middle(rack_tile(page, b))]), ("Move", [(x, y + 44)]), ("End", [])]:
        fingers = [{"x": x, "y": y} for x, y in points]
        await touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})
    await expect(page.locator(".verdict")).to_have_text("The first word must cover a star.")
    await square(page, "B1").drag_to(square(page, "C3"))
    assert await letters_on(page) == {"A1": a, "C3": b}
    await button(page, "Play").click()
    await expect(page.locator(".verdict .refusal")).to_have_text(
        "The tiles must go in one row or one column."
    )
    await button(page, "Recall").click()

    # A second tap turns the arrow, and tiles then follow it.
    for tapped in (
        square(page, "E4"),
        square(page, "E4"),
        rack_tile(page, a),
        rack_tile(page, b),
        rack_tile(page, c),
    ):
        await tapped.tap()
    await page.keyboard.press("Backspace")
    assert await letters_on(page) == {"E4": a, "E5": b}
    await page.keyboard.press("Escape")

    for tile in action["tiles"]:
        await rack_tile(page, "?" if tile.get("blank") else tile["letter"]).tap()
        await square(page, tile["square"]).tap()
        if tile.get("blank"):
            await button(page.get_by_role("dialog"), tile["letter"]).tap()
    preview = await table.players[seat].post(f"{table.path}/preview", action)
    await expect(page.locator(".verdict")).to_contain_text(
        f"{preview['words'][0]['word']}{preview['score']} point"
    )
    await require_accessible(page)
    await button(page, "Play").tap()
    await expect(page.locator("[aria-label*='last move']")).to_have_count(len(action["tiles"]))
    await expect(await open_tab(page, "Tiles")).to_contain_text(f"{(await table.view())['pool'] + 7} unseen")

    await table.act(type="pass")
    await button(page, "Swap").tap()
    await page.get_by_role("dialog").locator(".slot").first.tap()
    await button(page, "Swap 1 tile").tap()
    await expect(page.locator(".caption")).to_contain_text("swapped 1 tile")
    await button(page, "Surrender").tap()
    await button(page, "Go back").tap()
    assert (await table.view())["status"] == "playing"
    await button(page, "Surrender").tap()
    await button(page.get_by_role("dialog"), "Surrender").tap()

    rival = await visitors.arrive(table.path, table.players[1 - seat])
    await button(page, "Rematch").tap()
    await button(rival, "Accept the rematch").tap()
    await expect(page.locator(".hand")).to_be_visible()
    await rival.wait_for_url(page.url)
    assert table.id not in page.url


async def test_a_restart_loses_and_doubles_no_move(web, visitors, start_server):
    visitors.excuse("ERR_|WebSocket")
    table = await start_game(web, "triwordz")
    await table.play(2)
    watcher = await visitors.arrive(table.path)
    await expect(watcher.locator(".moves li")).to_have_count(2)
    await table.play(1)
    await expect(watcher.locator(".moves li")).to_have_count(3)

    elsewhere = await start_server(clock=web.site.clock)
    table.players = [player.on(elsewhere) for player in table.players]
    await web.stop()
    await expect(watcher.get_by_text("Offline")).to_be_visible()
    await table.play(2)
    await web.start()
    await expect(watcher.get_by_text("Offline")).to_have_count(0)
    view = await table.play(1)

    await expect(watcher.locator(".moves li")).to_have_count(6)
    assert await letters_on(watcher) == letters_in(view)
    assert (await watcher.get_by_role("log").text_content()).count(" played ") == 4
    await expect(watcher.locator(".alarm")).to_be_empty()
